// Each shape has a light and a blend mode of its own, so no two can be drawn together.
function setup() {
  createCanvas(600, 600, WEBGL);
}

function draw() {
  background(60);
  for (let i = 0; i < 100; i++) {
    push();
    blendMode(i % 2 ? ADD : BLEND);
    directionalLight(255, 200, 2 * i, sin(i + frameCount / 20), cos(i), -1);
    translate((i % 10) * 56 - 252, floor(i / 10) * 56 - 252);
    rotateY(i);
    box(30);
    pop();
  }
}
