// A recursive tree of lines, with a leaf at each tip.
function setup() {
  createCanvas(600, 600, WEBGL);
}

function draw() {
  randomSeed(7);
  background(205, 220, 230);
  translate(0, 240, 0);
  rotateY(frameCount / 80);
  branch(130);
}

function branch(length) {
  strokeWeight(length / 14);
  stroke(70, 45, 25);
  line(0, 0, 0, 0, -length, 0);
  translate(0, -length, 0);
  if (length < 20) {
    noStroke();
    fill(random(60, 120), random(120, 190), 50, 200);
    ellipse(0, -6, 9, 16);
    return;
  }
  for (let i = 0; i < 3; i++) {
    rotateY(random(1.8, 2.4));
    push();
    rotateZ(random(0.4, 0.8));
    branch(length * 0.72);
    pop();
  }
}
