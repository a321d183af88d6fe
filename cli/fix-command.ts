import { existsSync, realpathSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { judge, READS_BOTH_WAYS, type Saved, type Verdict } from '../addons/mending/index.js';
import { formatOf } from '../addons/models/index.js';
import { plural } from '../addons/text/index.js';
import {
  complain,
  LIBRARY_HELP,
  libraryFrom,
  openModel,
  orientOptions,
  printable,
  SEEN_FROM_HELP,
} from './open-model.js';
import { writeAtomically } from './write-atomically.js';

const HELP = `Usage: p5.cull fix FILE -o OUT [options]
       p5.cull fix FILE --write [options]

Turns the solids of an OBJ, STL or LDraw file outward and makes each sheet agree with itself.
It changes nothing else in the file.

  -o, --out OUT    where to write the result
  --write          overwrite: FILE itself, or an OUT that exists
${SEEN_FROM_HELP}
${LIBRARY_HELP}

Exit code: 0 if all is mended, 1 if some faces cannot be turned from this file or it reads both ways,
2 if nothing was written.`;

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
      'seen-from': { type: 'string' },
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
  const options = orientOptions(values['seen-from']);
  if (formatOf(out) !== formatOf(file))
    throw new Error(`fix does not convert ${extname(file)} to ${extname(out)}.`);
  if (existsSync(out) && !values.write) throw new Error(`${out} exists. Add --write to overwrite it.`);
  if (library && isLibraryFile(out, library))
    throw new Error(`${out} belongs to the parts library. Write a copy with -o.`);

  const model = await openModel(file, library);
  const verdict = judge(model, options);
  const saved = model.save(verdict.flipped, verdict.undecided);
  const isChanged = saved.changes.count + saved.certified.length > 0;
  if (isChanged || out !== file) await writeAtomically(out, saved.bytes);
  console.log(
    printable(
      describe(saved, verdict)
        .map((line) => `${out}: ${line}.`)
        .join('\n'),
    ),
  );
  return saved.refused.length + verdict.ambiguous.length > 0 ? 1 : 0;
}

function isLibraryFile(path: string, library: string): boolean {
  if (!existsSync(path) || !existsSync(library)) return false;
  const real = realpathSync(path).toLowerCase();
  return ['parts', 'p'].some((folder) =>
    real.startsWith(join(realpathSync(library), folder, sep).toLowerCase()),
  );
}

function describe({ changes, certified, refused }: Saved, { undecided, ambiguous }: Verdict): string[] {
  const { references } = changes;
  const polygons = changes.count - references;
  return [
    changes.count === 0 && 'no face was turned',
    polygons > 0 && `reversed ${plural(polygons, 'polygon')}`,
    references > 0 && `changed the INVERTNEXT of ${plural(references, 'reference')}`,
    certified.length > 0 &&
      `added 0 BFC CERTIFY CCW${certified.length > 1 ? ` to ${certified.length} blocks` : ''}`,
    undecided.length > 0 &&
      `sheets have no outside, and face as most of their faces did (${plural(undecided.length, 'triangle')})`,
    ambiguous.length > 0 &&
      `${READS_BOTH_WAYS}. They stay so until --seen-from inside or --seen-from outside says which`,
    refused.length > 0 &&
      `${plural(refused.length, 'triangle')} cannot be turned from this file; "p5.cull check" says where`,
  ].filter((line) => line !== false);
}
