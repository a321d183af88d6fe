// The first WEBGL sketch that anyone writes.
function setup() {
  createCanvas(600, 600, WEBGL);
}

function draw() {
  background(200);
  rotateX(frameCount / 100);
  rotateY(frameCount / 100);
  box(200);
}
