// Every solid in turn, with the default fill and strokes.
function setup() {
  createCanvas(600, 600, WEBGL);
}

function draw() {
  background(200);
  const solids = [
    () => box(22),
    () => sphere(15, 8, 6),
    () => cone(13, 26, 10),
    () => cylinder(11, 24, 10),
    () => torus(12, 5, 10, 5),
    () => ellipsoid(16, 9, 12, 8, 6),
    () => plane(26),
  ];
  for (let i = 0; i < 484; i++) {
    push();
    translate((i % 22) * 26 - 273, floor(i / 22) * 26 - 273);
    scale(0.7);
    rotate(frameCount / 40 + i, [1, 1, 0]);
    solids[i % solids.length]();
    pop();
  }
}
