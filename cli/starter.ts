// A project that needs no npm: it runs from a folder, and is laid out as the p5 web editor lays one out.
import { strToU8, zipSync } from 'fflate';

export const STARTER = 'p5.cull-starter.zip';

const PAGE = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>My sketch</title>
    <script src="p5.js"></script>
    <script src="p5.cull.js"></script>
  </head>
  <body>
    <main></main>
    <script src="sketch.js"></script>
  </body>
</html>
`;

const SKETCH = `// Open index.html to run this. In the p5 web editor, paste it into sketch.js,
// upload p5.cull.js, and add its <script> line to index.html, after p5's.

function setup() {
  createCanvas(400, 400, WEBGL);
  cullFace('back'); // leaves out the faces that point away
  fastDrawing(); // the same picture, from far fewer calls
  cullPanel(); // the toggle, the read-out and the race
}

function draw() {
  background(20);
  orbitControl();
  lights();
  noStroke();
  fill(255, 170, 120);
  rotateY(frameCount / 60);
  torus(110, 50, 96, 48);
}
`;

export function starterZip(p5: Uint8Array, library: Uint8Array): Uint8Array {
  return zipSync({
    'index.html': strToU8(PAGE),
    'sketch.js': strToU8(SKETCH),
    'p5.js': p5,
    'p5.cull.js': library,
  });
}
