// Nothing can be gathered under the sketch's own shader.
let stripes;

function setup() {
  createCanvas(600, 600, WEBGL);
  noStroke();
  stripes = createShader(
    `attribute vec3 aPosition;
    uniform mat4 uModelViewMatrix, uProjectionMatrix;
    void main() { gl_Position = uProjectionMatrix * uModelViewMatrix * vec4(aPosition, 1); }`,
    `precision mediump float;
    uniform float phase;
    void main() { gl_FragColor = vec4(.5 + .5 * sin(gl_FragCoord.y / 5. + phase), .4, .6, 1); }`,
  );
}

function draw() {
  background(20);
  shader(stripes);
  for (let i = 0; i < 225; i++) {
    push();
    translate((i % 15) * 38 - 266, floor(i / 15) * 38 - 266);
    stripes.setUniform('phase', i + frameCount / 10);
    box(24);
    pop();
  }
}
