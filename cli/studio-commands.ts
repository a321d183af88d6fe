import { relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { plural } from '../addons/text/index.js';
import { newSketch } from './new-sketch.js';
import { serve } from './server.js';
import { Site, type SiteOptions } from './site.js';
import { writeSite } from './write-site.js';

export { serve, Site };

/** `place` says where the package is. The user's sketches are in ./sketches. */
type Place = Pick<SiteOptions, 'home' | 'app'>;

const maxListed = 100;

export async function serveCommand(args: string[], place: Place): Promise<number> {
  const { port } = parseArgs({ args, options: { port: { type: 'string', default: '5173' } } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`p5.cull: "${port}" is not a port.`);
  const { url } = await serve(new Site({ ...place, own: resolve('sketches'), live: true }), Number(port));
  console.log(`The studio is at ${url}\nSketches in ./sketches reload when you save them. Ctrl+C stops it.`);
  return 0;
}

export function newCommand(args: string[], place: Place): number {
  const { values, positionals } = parseArgs({
    args,
    options: { from: { type: 'string' } },
    allowPositionals: true,
  });
  if (positionals.length !== 1) throw new Error('p5.cull: give one name, as in "p5.cull new my-sketch".');
  const own = resolve('sketches');
  const path = newSketch(new Site({ ...place, own }), own, positionals[0], values.from);
  console.log(`Wrote ${relative('.', path)}. "npx p5.cull" shows it in the gallery.`);
  return 0;
}

/** Fails, and writes nothing, if a sketch does not build. */
export function buildCommand(args: string[], place: Place): number {
  const options = { out: { type: 'string', default: 'site' }, mine: { type: 'boolean' } } as const;
  const { out, mine } = parseArgs({ args, options }).values;
  const site = new Site({ ...place, own: resolve('sketches'), onlyOwn: mine });
  const names = [...site.sketchPaths().keys()];
  const errors = names.flatMap((name) => site.sketch(name)?.buildError ?? []);
  if (errors.length > 0) {
    console.error(errors.join('\n'));
    return 1;
  }
  writeSite(site, out);
  console.log(`Wrote ${plural(names.length, 'sketch', 'sketches')} as a static site to ${out}.`);
  const leftOut = site.leftOut();
  if (leftOut.length > 0) console.log(leftOutNotice(leftOut));
  return 0;
}

function leftOutNotice(paths: string[]): string {
  const shown = paths.slice(0, maxListed).map((path) => `  sketches/${path}`);
  if (paths.length > maxListed) shown.push(`  and ${paths.length - maxListed} more`);
  return `
Left out, because no sketch names them:
${shown.join('\n')}
To publish a file or a whole folder, name it at the top of a sketch, as in
  const alsoPublish = ['./notes.txt', 'frames/'];
Hidden files, and links that lead out of sketches/, are never published.`;
}
