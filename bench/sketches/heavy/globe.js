// A bumpy ball of quad strips, with a colour and a normal for each vertex.
function setup() {
  createCanvas(600, 600, WEBGL);
  colorMode(HSL, 1);
  noStroke();
}

function draw() {
  background(0.08);
  lights();
  rotateY(frameCount / 90);
  for (let row = 0; row < 40; row++) {
    beginShape(QUAD_STRIP);
    for (let column = 0; column <= 60; column++) {
      for (const latitude of [(row / 40) * PI, ((row + 1) / 40) * PI]) {
        const longitude = (column / 60) * TWO_PI;
        const bump = sin(6 * latitude + frameCount / 20) * sin(5 * longitude);
        const [x, y, z] = [sin(latitude) * cos(longitude), cos(latitude), sin(latitude) * sin(longitude)];
        fill(0.6 + 0.3 * bump, 0.7, 0.6);
        normal(x, y, z);
        vertex(x * (190 + 25 * bump), y * (190 + 25 * bump), z * (190 + 25 * bump));
      }
    }
    endShape();
  }
}
