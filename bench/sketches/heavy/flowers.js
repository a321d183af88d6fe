// Concave stars with strokes, and a Bézier stem under each.
function setup() {
  createCanvas(600, 600, WEBGL);
  strokeJoin(MITER);
}

function draw() {
  background(250, 245, 235);
  for (let i = 0; i < 144; i++) {
    push();
    translate((i % 12) * 48 - 264, floor(i / 12) * 48 - 274);
    const sway = 6 * sin(frameCount / 15 + i);
    noFill();
    stroke(40, 110, 60);
    bezier(sway, 0, 0, sway, 12, 0, -4, 20, 0, 0, 30, 0);
    stroke(60);
    fill(lerpColor(color(240, 90, 70), color(250, 210, 80), i / 144));
    beginShape();
    for (let corner = 0; corner < 14; corner++) {
      const radius = corner % 2 ? 7 : 16 + sway / 3;
      vertex(sway + radius * cos((corner * PI) / 7), radius * sin((corner * PI) / 7));
    }
    endShape(CLOSE);
    pop();
  }
}
