// Textured boxes in a tunnel.
let planks;

function setup() {
  createCanvas(600, 600, WEBGL);
  planks = createImage(16, 16);
  planks.loadPixels();
  for (let i = 0; i < 256; i++) planks.set(i % 16, floor(i / 16), color(200 - (i % 4) * 25, 140, 80));
  planks.updatePixels();
  noStroke();
}

function draw() {
  background(10);
  ambientLight(70);
  pointLight(255, 255, 255, 0, 0, 300);
  texture(planks);
  for (let ring = 0; ring < 30; ring++) {
    for (let i = 0; i < 24; i++) {
      push();
      rotateZ((i * TWO_PI) / 24 + ring * 0.1 + frameCount / 200);
      translate(240, 0, 200 - ring * 70);
      rotateX(frameCount / 50);
      box(34);
      pop();
    }
  }
}
