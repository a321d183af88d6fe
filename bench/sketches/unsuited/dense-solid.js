// One large solid, which p5 already draws in one call.
function setup() {
  createCanvas(600, 600, WEBGL);
  noStroke();
}

function draw() {
  background(20);
  lights();
  rotateY(frameCount / 60);
  torus(160, 70, 160, 80);
}
