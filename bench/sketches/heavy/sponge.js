// A Menger sponge of objects that draw themselves, lit and stroked.
class Cell {
  constructor(center, size) {
    this.center = center;
    this.size = size;
  }

  split() {
    const cells = [];
    for (let n = 0; n < 27; n++) {
      const step = createVector((n % 3) - 1, (floor(n / 3) % 3) - 1, floor(n / 9) - 1);
      if (step.magSq() > 1) cells.push(new Cell(step.mult(this.size / 3).add(this.center), this.size / 3));
    }
    return cells;
  }

  show() {
    push();
    translate(this.center);
    fill(230, 200, 160);
    box(this.size);
    pop();
  }
}

let cells;

function setup() {
  createCanvas(600, 600, WEBGL);
  cells = new Cell(createVector(0, 0, 0), 300).split().flatMap((cell) => cell.split());
}

function draw() {
  background(40);
  lights();
  rotateX(frameCount * 0.011);
  rotateY(0.6 + frameCount * 0.007);
  for (const cell of cells) cell.show();
}
