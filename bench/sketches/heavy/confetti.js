// Translucent triangles, quads and rounded rectangles that tumble.
function setup() {
  createCanvas(600, 600, WEBGL);
  noStroke();
}

function draw() {
  randomSeed(2);
  background(255);
  for (let i = 0; i < 900; i++) {
    push();
    translate(random(-300, 300), ((random(700) + frameCount * 2) % 700) - 350, random(-150, 100));
    rotateX(random(6) + frameCount / 30);
    rotateZ(random(6));
    fill(color(random(255), random(160), random(120, 255), 170));
    if (i % 3 === 0) triangle(-9, 8, 9, 8, 0, -10);
    else if (i % 3 === 1) quad(-10, -5, 7, -7, 10, 5, -7, 7);
    else rect(-10, -6, 20, 12, 4);
    pop();
  }
}
