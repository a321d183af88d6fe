import { BACKGROUND } from './camera-path.js';

/** How far two channels may be apart and still count as the same, of 255. */
const TOLERANCE = 2;

/** What a context has drawn, top row first. */
export function pictureOf(gl: WebGL2RenderingContext, upsideDown = false): ImageData {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const picture = new ImageData(width, height);
  for (let y = 0, row = width * 4; y < height; y++) {
    picture.data.set(pixels.subarray(y * row, (y + 1) * row), (upsideDown ? y : height - 1 - y) * row);
  }
  return picture;
}

export interface Difference {
  /** Pixels that differ. */
  differing: number;
  /** Pixels that are not background in either picture or in both. */
  covered: number;
}

export function difference(
  { data: a }: Pick<ImageData, 'data'>,
  { data: b }: Pick<ImageData, 'data'>,
): Difference {
  const count = { differing: 0, covered: 0 };
  for (let at = 0; at < a.length; at += 4) {
    let [apart, drawn] = [false, false];
    for (let k = 0; k < 3; k++) {
      apart ||= Math.abs(a[at + k] - b[at + k]) > TOLERANCE;
      drawn ||= a[at + k] !== BACKGROUND[k] || b[at + k] !== BACKGROUND[k];
    }
    count.differing += +apart;
    count.covered += +drawn;
  }
  return count;
}

/** The library's promise: but for a handful of edge pixels, under 0.2% of those covered differ. */
export function isSame({ differing, covered }: Difference): boolean {
  return covered > 0 && differing <= Math.max(5, covered * 0.002);
}

export function rendererOf(gl: WebGL2RenderingContext): string {
  const unmasked = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL;
  return String(gl.getParameter(unmasked ?? gl.RENDERER));
}
