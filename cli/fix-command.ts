import { existsSync, realpathSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { judge, type Saved } from '../addons/mending/index.js';
import { formatOf } from '../addons/models/index.js';
import { plural } from '../addons/text/index.js';
import { complain, LIBRARY_HELP, libraryFrom, openModel, printable } from './open-model.js';
import { writeAtomically } from './write-atomically.js';

const HELP = `Usage: p5.cull fix FILE -o OUT [options]
       p5.cull fix FILE --write [options]

Turns the faces of an OBJ, STL or LDraw file outward, and changes nothing else in it.

  -o, --out OUT    where to write the result
  --write          overwrite: FILE itself, or an OUT that exists
${LIBRARY_HELP}

Exit code: 0 if all is mended, 1 if some faces cannot be turned from this file, 2 if nothing was written.`;

export async function fixCommand(args: string[]): Promise<number> {
  try {
    return await fix(args);
  } catch (error) {
    complain(error);
    return 2;
  }
}

async function fix(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      out: { type: 'string', short: 'o' },
      write: { type: 'boolean' },
      library: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  if (positionals.length !== 1) throw new Error(`name one file to fix.\n\n${HELP}`);
  if (!values.out && !values.write)
    throw new Error('say where the result goes: -o OUT, or --write to overwrite the file.');
  const [file] = positionals;
  const out = values.out || file;
  const library = libraryFrom(values.library);
  if (formatOf(out) !== formatOf(file))
    throw new Error(`fix does not convert ${extname(file)} to ${extname(out)}.`);
  if (existsSync(out) && !values.write) throw new Error(`${out} exists. Add --write to overwrite it.`);
  if (library && isLibraryFile(out, library))
    throw new Error(`${out} belongs to the parts library. Write a copy with -o.`);

  const model = await openModel(file, library);
  const { flipped, undecided } = judge(model);
  const saved = model.save(flipped, undecided);
  const isChanged = saved.changes.length + saved.certified.length > 0;
  if (isChanged || out !== file) await writeAtomically(out, saved.bytes);
  console.log(
    printable(
      describe(saved, undecided.length)
        .map((line) => `${out}: ${line}.`)
        .join('\n'),
    ),
  );
  return saved.refused.length > 0 ? 1 : 0;
}

function isLibraryFile(path: string, library: string): boolean {
  if (!existsSync(path) || !existsSync(library)) return false;
  const real = realpathSync(path).toLowerCase();
  return ['parts', 'p'].some((folder) =>
    real.startsWith(join(realpathSync(library), folder, sep).toLowerCase()),
  );
}

function describe({ changes, certified, refused }: Saved, undecided: number): string[] {
  const polygons = changes.filter(({ kind }) => kind === 'corners').length;
  const references = changes.length - polygons;
  return [
    changes.length === 0 && 'no face was turned',
    polygons > 0 && `reversed ${plural(polygons, 'polygon')}`,
    references > 0 && `changed the INVERTNEXT of ${plural(references, 'reference')}`,
    certified.length > 0 &&
      `added 0 BFC CERTIFY CCW${certified.length > 1 ? ` to ${certified.length} blocks` : ''}`,
    undecided > 0 && `left ${plural(undecided, 'triangle')} with no clear outside as they were`,
    refused.length > 0 &&
      `${plural(refused.length, 'triangle')} cannot be turned from this file; "p5.cull check" says where`,
  ].filter((line) => line !== false);
}
