// Runs in the page. `Kit.sketch()` starts a real p5 sketch whose frames are drawn on request.
import { borrowCanvas, returnCanvases } from './canvases.js';

/** Every GL object that has been made and not deleted, by kind. */
export const alive = { Buffer: new Set(), Texture: new Set(), Framebuffer: new Set(), Program: new Set() };

for (const Context of [WebGLRenderingContext, WebGL2RenderingContext]) {
  for (const [kind, objects] of Object.entries(alive)) {
    const { [`create${kind}`]: create, [`delete${kind}`]: remove } = Context.prototype;
    Context.prototype[`create${kind}`] = function () {
      const object = create.call(this);
      objects.add(object);
      return object;
    };
    Context.prototype[`delete${kind}`] = function (object) {
      objects.delete(object);
      remove.call(this, object);
    };
  }
}

const sketches = [];

export async function removeSketches() {
  for (const p of sketches.splice(0)) await p.remove();
  returnCanvases();
}

export function sketch({ width = 64, height = width, density = 1, ...attributes } = {}) {
  return new Promise((resolve) => {
    new p5((p) => {
      // p5 draws once by itself, and then the sketch is ready.
      let current = () => setTimeout(resolve, 0, p);
      p.setup = () => {
        sketches.push(p);
        attributes = { antialias: false, ...attributes };
        // What setAttributes() stores. In 2.x it cannot be called before there is a canvas.
        p._glAttributes = { ...attributes };
        p.createCanvas(width, height, p.WEBGL, borrowCanvas(attributes));
        p.pixelDensity(density);
        p.noLoop();
      };
      p.draw = () => current();
      /** Draws one frame and returns its pixels, with the frame's `cullStats()` as `stats`. */
      p.frame = async (draw) => {
        current = () => {
          p.push();
          try {
            p.background(20, 20, 40);
            p.noStroke();
            draw(p);
          } finally {
            p.pop();
          }
        };
        await p.redraw();
        current = () => {};
        return Object.assign(pixelsOf(p), { stats: p.cullStats?.() });
      };
    });
  });
}

export function pixelsOf({ drawingContext: gl }) {
  const pixels = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const error = gl.getError();
  if (error) throw new Error(`GL error ${error}`);
  return Object.assign(pixels, { width: gl.drawingBufferWidth, height: gl.drawingBufferHeight });
}

/** How many pixels differ by more than `tolerance` in any channel. */
export function differing(a, b, tolerance = 2) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4) {
    const apart = Math.max(
      Math.abs(a[i] - b[i]),
      Math.abs(a[i + 1] - b[i + 1]),
      Math.abs(a[i + 2] - b[i + 2]),
      Math.abs(a[i + 3] - b[i + 3]),
    );
    if (apart > tolerance) count++;
  }
  return count;
}

/** How many pixels are not the background. */
export function covered(pixels) {
  const [background] = new Uint32Array(Uint8Array.of(20, 20, 40, 255).buffer);
  return differing(pixels, new Uint8Array(new Uint32Array(pixels.length / 4).fill(background).buffer));
}

/** RGB at a distance from the centre, in canvas directions. */
export function rgbAt(pixels, x = 0, y = 0) {
  const at = ((Math.floor(pixels.height / 2) - y) * pixels.width + Math.floor(pixels.width / 2) + x) * 4;
  return [...pixels.subarray(at, at + 3)];
}

/** Four coloured squares, so that a turned or mirrored texture shows. */
export function picture(p, alpha = 255) {
  const image = p.createImage(2, 2);
  image.loadPixels();
  image.pixels.set([255, 0, 0, alpha, 0, 255, 0, 255, 0, 0, 255, alpha, 255, 255, 0, 255]);
  image.updatePixels();
  return image;
}

/** Calls one of p5's loaders, on either line. */
export function load(p, loader, url) {
  if (p5.VERSION.startsWith('2')) return p[loader](url);
  return new Promise((resolve, reject) => p[loader](url, resolve, reject));
}

export function light(p) {
  p.ambientLight(50);
  p.directionalLight(255, 200, 120, 0.5, 0.6, -0.6);
  p.pointLight(80, 140, 255, -60, -40, 90);
}
