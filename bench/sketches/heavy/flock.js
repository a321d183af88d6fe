// One small model, drawn many times.
let bird;

function setup() {
  createCanvas(600, 600, WEBGL);
  noStroke();
  bird = buildGeometry(() => {
    cone(3, 16, 6);
    box(20, 4, 1);
  });
  bird.clearColors();
}

function draw() {
  background(250, 215, 180);
  lights();
  for (let i = 0; i < 1200; i++) {
    const t = i * 0.37 + frameCount / 70;
    push();
    translate(250 * sin(t) * cos(i), 200 * sin(t * 0.7 + i / 90), 200 * cos(t));
    rotateZ(t);
    rotateY(i);
    scale(0.7 + (i % 7) / 10);
    fill(40 + (i % 60), 40, 80);
    model(bird);
    pop();
  }
}
