// A flat plot of tiles, each with two quarter circles.
function setup() {
  createCanvas(600, 600, WEBGL);
  angleMode(DEGREES);
  rectMode(CENTER);
}

function draw() {
  randomSeed(4);
  background('#f4efe4');
  for (let y = -270; y <= 270; y += 36) {
    for (let x = -270; x <= 270; x += 36) {
      push();
      translate(x, y);
      rotate(90 * floor(random(2)) + 4 * sin(frameCount * 3 + x));
      fill(random(['#f4efe4', '#e8603a', '#f2c14e']));
      square(0, 0, 32);
      noFill();
      strokeWeight(3);
      arc(-16, -16, 32, 32, 0, 90);
      arc(16, 16, 32, 32, 180, 270);
      pop();
    }
  }
}
