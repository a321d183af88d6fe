// Hatching is ruled across the whole sheet and not face by face, so its lines run on unbroken over a mesh.
import { addLine, HATCH, mix, type Sheet, type Vertex } from './sheet.js';

/** A projected corner carries its brightness here. */
const LIGHT = 4;

/** Parallel lines: where x·`x` + y·`y` + `shift` is a whole number, and the brightness is below `light`. */
export type Ruling = [light: number, x: number, y: number, shift: number];

/** Four shades: lines, more lines between them, and then the same again across. */
export function rulingsFor(spacing: number, degrees: number): Ruling[] {
  return [0.8, 0.6, 0.42, 0.24].map((light, shade) => {
    const angle = (degrees / 180 + (shade >> 1) / 2) * Math.PI;
    // The shift is no round number, so that no line runs exactly along an edge.
    return [light, Math.sin(angle) / spacing, Math.cos(angle) / spacing, shade / 2 + 0.1371];
  });
}

/** Hatches the face last added to the sheet. */
export function hatch(sheet: Sheet, rulings: Ruling[], corners: Vertex[], pen: number): void {
  for (const [light, x, y, shift] of rulings) {
    if (corners.every((corner) => corner[LIGHT] >= light)) return;
    const levels = corners.map((corner) => corner[0] * x + corner[1] * y + shift);
    for (let level = Math.ceil(Math.min(...levels)); level < Math.max(...levels); level++) {
      const ends: Vertex[] = [];
      for (let p = 2, q = 0; q < 3; p = q++) {
        if (levels[p] <= level === levels[q] <= level) continue;
        ends.push(mix(corners[p], corners[q], (level - levels[p]) / (levels[q] - levels[p])));
      }
      const [dark, bright] = ends[0][LIGHT] < ends[1][LIGHT] ? ends : ends.reverse();
      const reach = Math.min(1, (light - dark[LIGHT]) / (bright[LIGHT] - dark[LIGHT]));
      if (reach > 0) addLine(sheet, dark, mix(dark, bright, reach), pen, HATCH);
    }
  }
}
