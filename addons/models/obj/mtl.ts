// The colours of an OBJ's materials. Nothing that is wrong with an MTL stops the model: it becomes a warning.
import { ModelError } from '../errors.js';
import { refuseUtf16 } from '../files/bytes.js';
import { openFolder } from '../files/folder.js';
import type { Job } from '../job.js';
import { keyOf, Scanner } from '../scanner.js';
import type { ObjFile } from './parse.js';

/** RGBA from 0 to 1. */
export type Color = number[];

interface Material {
  diffuse?: number[];
  /** `d`, the opacity. */
  dissolve?: number;
  /** `Tr`, which is 1 − d. */
  transparency?: number;
}

const [NEWMTL, KD, D, TR] = ['newmtl', 'kd', 'd', 'tr'].map(keyOf);
/** What exporters write for a face that has no material. */
const NO_MATERIAL = /^(|none|\(null\)|default)$/i;

/** The colour of each material that the OBJ uses, if it has one. */
export async function readMaterials(obj: ObjFile, job: Job): Promise<Map<string, Color | undefined>> {
  const materials = new Map<string, Material>();
  let opened: ReturnType<typeof openFolder> | undefined;
  let isWhole = true;
  const warn = (warning: ModelError): void => {
    isWhole = false;
    job.onWarning(warning);
  };

  /** Returns whether there is such a file, even one that cannot be read. The name may be its author's own path. */
  async function readLibrary(name: string): Promise<boolean> {
    try {
      const folder = await (opened ??= openFolder(job.folder, job.signal));
      const baseName = name.replace(/.*[/\\]/, '');
      const bytes = (await folder(name)) ?? (baseName === name ? undefined : await folder(baseName));
      if (!bytes) return false;
      await parseMtl(bytes, name, materials);
    } catch (error) {
      job.signal?.throwIfAborted();
      warn(
        error instanceof ModelError ? error : new ModelError(name, 0, `cannot be read (${String(error)})`),
      );
    }
    return true;
  }

  for (const [text, line] of obj.libraries) {
    // A line may hold several names, a name with spaces, a name in quotes, or a comment.
    const names = text
      .replace(/(?<=\.mtl"?)\s*#.*/i, '')
      .replaceAll('"', '')
      .split(/(?<=\.mtl)\s+/i);
    for (const name of names) {
      if (!name || (await readLibrary(name))) continue;
      const cause = `cannot find ${name}${job.folder ? '' : ' without the `folder` option'}, so its colours are left out`;
      warn(Object.assign(new ModelError(job.file, line, cause), { missing: [name] }));
    }
  }

  const lacking = [...obj.materials].filter(([name]) => !materials.has(name) && !NO_MATERIAL.test(name));
  if (isWhole && obj.libraries.size > 0 && lacking.length > 0) {
    const [[name, line]] = lacking;
    const others = lacking.length > 1 ? `, nor ${lacking.length - 1} more` : '';
    warn(
      new ModelError(
        job.file,
        line,
        `${[...obj.libraries.keys()].join(', ')} has no material "${name}"${others}`,
      ),
    );
  }
  return new Map(Array.from(obj.materials.keys(), (name) => [name, colorOf(materials.get(name) ?? {})]));
}

function colorOf({ diffuse, dissolve, transparency = 0 }: Material): Color | undefined {
  // Some exporters write opacity under the name Tr. Nobody means a material to be invisible, so 1 is opaque.
  const alpha = dissolve ?? (transparency < 1 ? 1 - transparency : 1);
  return diffuse || alpha < 1 ? [...(diffuse ?? [1, 1, 1]), alpha] : undefined;
}

/** Adds all that can be read to `materials`, and then throws the first fault, if there was one. */
async function parseMtl(bytes: Uint8Array, file: string, materials: Map<string, Material>): Promise<void> {
  refuseUtf16(bytes, file);
  const scan = new Scanner(bytes, file, true);
  let material: Material = {};
  let fault: unknown;

  function readLine(): void {
    const key = scan.keyword();
    if (key === NEWMTL) materials.set(scan.name(), (material = {}));
    if (key !== KD && key !== D && key !== TR) return;
    const { at } = scan;
    // These forms are valid, but are not a plain colour or opacity.
    if (/^(spectral|xyz|-halo)$/i.test(scan.word())) return;
    scan.at = at;
    const first = scan.number();
    if (key === D) material.dissolve = first;
    else if (key === TR) material.transparency = first;
    else material.diffuse = scan.more() ? [first, scan.number(), scan.number()] : [first, first, first];
  }

  await scan.eachLine(() => {
    try {
      readLine();
    } catch (error) {
      fault ??= error;
    }
  });
  if (fault) throw fault;
}
