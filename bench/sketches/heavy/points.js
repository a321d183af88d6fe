// Points on a sphere, by the golden angle, in HSB.
function setup() {
  createCanvas(600, 600, WEBGL);
  colorMode(HSB);
}

function draw() {
  background(230, 50, 12);
  rotateY(frameCount / 100);
  strokeWeight(4);
  for (let i = 0; i < 2000; i++) {
    const y = 1 - i / 1000;
    const radius = 220 * sqrt(1 - y * y);
    stroke((i / 6 + frameCount) % 360, 70, 100);
    point(radius * cos(i * 2.39996), 220 * y, radius * sin(i * 2.39996));
  }
}
