// A flight over noise, as rows of stroked strips.
function setup() {
  createCanvas(600, 600, WEBGL);
}

function draw() {
  const heightAt = (x, y) => 160 * noise(x * 0.15, y * 0.15 - frameCount * 0.1);
  background(0);
  stroke(255);
  fill(30, 60, 110);
  rotateX(PI / 3);
  translate(-500, -500, -80);
  for (let y = 0; y < 45; y++) {
    beginShape(TRIANGLE_STRIP);
    for (let x = 0; x <= 50; x++) {
      vertex(x * 20, y * 20, heightAt(x, y));
      vertex(x * 20, (y + 1) * 20, heightAt(x, y + 1));
    }
    endShape();
  }
}
