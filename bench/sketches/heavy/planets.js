// Shiny spheres on a spiral, around one that glows.
function setup() {
  createCanvas(600, 600, WEBGL);
  noStroke();
}

function draw() {
  background(8);
  ambientLight(50);
  pointLight(255, 230, 200, 0, 0, 0);
  directionalLight(60, 80, 140, 0, 1, -1);
  rotateX(-0.5);
  push();
  emissiveMaterial(255, 190, 60);
  sphere(40);
  pop();
  for (let i = 0; i < 400; i++) {
    push();
    rotateY(i * 0.7 + (frameCount * 2) / (60 + i));
    translate(70 + i * 0.55, 25 * sin(i), 0);
    fill(120 + (i % 120), 140, 250 - (i % 150));
    specularMaterial(180);
    shininess(10 + (i % 40));
    sphere(4 + (i % 5), 12, 8);
    pop();
  }
}
