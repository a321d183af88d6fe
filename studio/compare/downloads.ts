import { isSame } from './pictures.js';
import type { Heat, Trial } from './trial.js';
import { crossingsOf, gainsOf, verdictOf } from './verdict.js';

/** Everything measured, each round included. Times are in milliseconds a frame. */
export function toJSON(trial: Trial): string {
  const { results } = trial.main;
  const findings = {
    verdict: verdictOf(results),
    gains: gainsOf(results),
    crossings: crossingsOf(trial.sweep),
  };
  return JSON.stringify(
    { version: 1, ...trial, ...findings },
    (key, value: unknown) => (key === 'picture' ? undefined : value),
    2,
  );
}

/** One row for each method in each race. */
export function toCSV({ main, sweep, camera, width, height, antialias, renderer, p5 }: Trial): string {
  const rowsOf = (part: string, { scene, triangles, results }: Heat) =>
    results.map((result) => ({
      part,
      scene,
      triangles,
      method: result.name,
      median_ms: +result.median.toFixed(3),
      least_ms: +result.least.toFixed(3),
      most_ms: +result.most.toFixed(3),
      frames: result.frames,
      submitted: result.submitted,
      differing_pixels: result.differing,
      same_picture: isSame(result),
      camera,
      width,
      height,
      antialias,
      renderer,
      p5,
      script_ms: +result.script.toFixed(3),
    }));
  const rows = [...rowsOf('main', main), ...sweep.flatMap((heat) => rowsOf('sweep', heat))];
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))];
  return lines.map((cells) => `${cells.map(cell).join(',')}\r\n`).join('');
}

function cell(value: string | number | boolean): string {
  // A spreadsheet would take a file's name that starts like a formula for one.
  const text = String(value).replace(/^[=+\-@\t\r]/, "'$&");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
