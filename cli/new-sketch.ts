import { mkdirSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { filesWithin } from './files.js';
import { titleOf } from './read-sketch.js';
import type { Site } from './site.js';

const template = `import { sketch } from 'p5.cull/studio';

sketch({
  title: 'Untitled',
  description: 'A ring of blocks, turning.',
  params: {
    count: { value: 24, min: 3, max: 90, step: 1 },
    tint: '#ff8080',
  },
  orbit: { radius: 220, pitch: 0.5 },
  seed: 1,

  draw({ p, params, time }) {
    p.background(16);
    p.ambientLight(70);
    p.directionalLight(255, 250, 235, -0.5, 0.8, -0.6);
    p.noStroke();
    p.fill(params.tint);
    p.rotateY(time / 5);
    for (let i = 0; i < params.count; i++) {
      p.rotateY(p.TWO_PI / params.count);
      p.push();
      p.translate(150, 0, 0);
      p.box(36, p.random(20, 170), 600 / params.count);
      p.pop();
    }
  },
});
`;

/** Starts a sketch in `folder`, from the template or as a copy of another, and returns its path. */
export function newSketch(site: Site, folder: string, fileName: string, from?: string): string {
  const [, name, ending] = /^([\p{L}\d][\p{L}\d_-]*)(\.[jt]s)?$/u.exec(fileName) ?? [];
  if (!name) throw new Error(`p5.cull: "${fileName}" cannot name a sketch. Use letters, digits, - and _.`);
  const existing = filesWithin(folder, '', { deep: false }).find(
    (file) => file.replace(/\.m?[jt]s$/, '') === name,
  );
  if (existing) throw new Error(`p5.cull: ${join(folder, existing)} exists already. Choose another name.`);

  const original =
    from === undefined ? { source: template, file: 'new.js' } : site.sketch(from.replace(/\.m?[jt]s$/, ''));
  if (!original) {
    const names = site.catalogue().cards.flatMap((card) => (card.page ? [] : card.name));
    throw new Error(`p5.cull: there is no sketch called "${from}". There are: ${names.join(', ')}.`);
  }
  const source = original.source
    .replace(/^( {2}title: )(['"`]).*\2,$/m, `$1'${titleOf(name)}',`)
    .replace(/^ {2}(group: '\w+'|order: \d+|page: '.+'),\n/gm, '');
  const path = join(
    folder,
    name + (original.file.endsWith('ts') ? '.ts' : (ending ?? extname(original.file))),
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, source, { flag: 'wx' });
  return path;
}
