// Two ways to light a scene on the studio's dark stage. Each clears the canvas, and turns strokes off.
import type p5 from 'p5';
import type { Point } from '../../lib/hack/vector.js';
import type { AnyStudio } from '../definition.js';

export const STAGE_COLOR = '#101110';

/** A white lamp over the camera's left shoulder. */
export function whiteLight({ p }: AnyStudio): void {
  clearStage(p);
  lightFrom(p, p.eyePosition());
}

/** A green, a red and a blue lamp that circle a pale scene. */
export function circlingLights({ p, time }: AnyStudio): void {
  clearStage(p);
  p.fill(235);
  p.ambientLight(48);
  ['#90f0a0', '#ff8878', '#7088e0'].forEach((color, i) => {
    const angle = time * 0.7 + (i * 2 * Math.PI) / 3;
    p.directionalLight(p.color(color), Math.sin(angle), 0.45, Math.cos(angle));
  });
}

/** Lights what a camera at `eye` sees of the origin. */
export function lightFrom(p: p5, { x, y, z }: Point): void {
  p.ambientLight(85);
  p.directionalLight(225, 225, 215, 0.6 * z - x, 0.8 * Math.hypot(x, z) - y / 2, -0.6 * x - z);
}

function clearStage(p: p5): void {
  p.background(STAGE_COLOR);
  p.noStroke();
  p.fastLighting();
}
