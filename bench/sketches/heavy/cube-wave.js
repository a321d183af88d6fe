// A field of columns that rise and fall in rings.
function setup() {
  createCanvas(600, 600, WEBGL);
}

function draw() {
  background(245);
  ortho(-420, 420, -420, 420, 0, 2000);
  rotateX(-atan(1 / sqrt(2)));
  rotateY(QUARTER_PI);
  normalMaterial();
  for (let z = -220; z <= 220; z += 14) {
    for (let x = -220; x <= 220; x += 14) {
      push();
      translate(x, 0, z);
      box(12, map(sin(dist(x, z, 0, 0) / 50 - frameCount / 10), -1, 1, 30, 160), 12);
      pop();
    }
  }
}
