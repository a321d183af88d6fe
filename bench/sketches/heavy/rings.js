// Closed polylines that ripple, one inside another.
function setup() {
  createCanvas(600, 600, WEBGL);
  angleMode(DEGREES);
}

function draw() {
  background(25);
  rotateX(60);
  noFill();
  for (let ring = 1; ring <= 50; ring++) {
    stroke(map(sin(frameCount), -1, 1, 120, 220), ring * 4, 255 - ring * 3);
    beginShape();
    for (let angle = 0; angle < 360; angle += 6) {
      vertex(ring * 5 * cos(angle), ring * 5 * sin(angle), 50 * sin(frameCount * 2 + ring * 9));
    }
    endShape(CLOSE);
  }
}
