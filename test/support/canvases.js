// Runs in the page. A software renderer spends half a second on compiling p5's light shader, once for each GL
// context. So sketches that follow one another in a document draw on the same canvases.

const canvases = [];

/** A canvas for `createCanvas`. Its context, if it has one, was made with these attributes. */
export function borrowCanvas(attributes) {
  const kind = JSON.stringify(attributes);
  let entry = canvases.find((each) => each.kind === kind && !each.isLent);
  if (!entry) canvases.push((entry = { kind, canvas: document.createElement('canvas') }));
  entry.isLent = true;
  // p5 1.x does this only for a canvas that it makes itself.
  entry.canvas.id = 'defaultCanvas0';
  document.body.append(entry.canvas);
  // Or the browser would compose every frame.
  entry.canvas.style.visibility = 'hidden';
  return entry.canvas;
}

/** Call once the sketches that borrowed them have been removed. */
export function returnCanvases() {
  for (const entry of canvases.splice(0)) {
    const { canvas, isLent } = entry;
    const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
    if (gl.isContextLost()) continue;
    if (isLent) reset(gl);
    // What describe() has put there.
    canvas.replaceChildren();
    canvases.push({ ...entry, isLent: false });
  }
}

/** Puts a context back as GL starts it. */
function reset(gl) {
  const switches = 'BLEND CULL_FACE DEPTH_TEST POLYGON_OFFSET_FILL SCISSOR_TEST STENCIL_TEST';
  for (const name of switches.split(' ')) gl.disable(gl[name]);
  gl.bindVertexArray?.(null);
  // GL promises 16 attributes, and p5 uses no more texture units than that either.
  for (let i = 15; i >= 0; i--) {
    gl.disableVertexAttribArray(i);
    gl.vertexAttrib4f(i, 0, 0, 0, 1);
    gl.activeTexture(gl.TEXTURE0 + i);
    gl.bindTexture(gl.TEXTURE_2D, null);
  }
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.useProgram(null);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  gl.blendEquation(gl.FUNC_ADD);
  gl.blendFunc(gl.ONE, gl.ZERO);
  gl.frontFace(gl.CCW);
  gl.cullFace(gl.BACK);
  gl.depthFunc(gl.LESS);
  gl.depthMask(true);
  gl.colorMask(true, true, true, true);
  gl.stencilFunc(gl.ALWAYS, 0, 0xff);
  gl.stencilOp(gl.KEEP, gl.KEEP, gl.KEEP);
  gl.clearColor(0, 0, 0, 0);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  gl.getError();
}
