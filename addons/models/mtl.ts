import { openFolder } from './folder.js';
import type { Job } from './job.js';
import { Scanner } from './scanner.js';

/** RGBA from 0 to 1 for each material that has a diffuse colour. Libraries that are absent add none. */
export async function readMaterials(libraries: Set<string>, job: Job): Promise<Map<string, number[]>> {
  const materials = new Map<string, number[]>();
  const folder = await openFolder(libraries.size > 0 ? job.folder : undefined, job.signal);
  // An `mtllib` line may hold several names or one with spaces, and often its author's own path.
  const names = [...libraries].flatMap((line) => [
    line,
    ...line.split(/(?<=\.mtl)\s+/i),
    line.replace(/.*[/\\]/, ''),
  ]);
  for (const name of new Set(names)) {
    const bytes = await folder(name).catch(() => undefined);
    if (!bytes) continue;
    const scan = new Scanner(bytes, name);
    let material = '';
    let color = [1, 1, 1, 1];
    await scan.eachLine(() => {
      const word = scan.word().toLowerCase();
      // Skips the forms that begin with a word: `Kd spectral`, `Kd xyz` and `d -halo`.
      const { at } = scan;
      const rest = scan.rest();
      scan.at = at;
      if (word === 'newmtl') [material, color] = [rest, [1, 1, 1, 1]];
      else if (/^-?[a-z]/i.test(rest)) return;
      else if (word === 'd') color[3] = scan.number();
      else if (word === 'kd') {
        color.fill(scan.number(), 0, 3);
        if (scan.more()) color.splice(1, 2, scan.number(), scan.number());
        materials.set(material, color);
      }
    });
  }
  return materials;
}
