// Finds and parses every file that a model refers to, each once.
import { ModelError } from '../errors.js';
import { isUrl, openFolder } from '../files/folder.js';
import type { Job } from '../job.js';
import { nameKey, parseLDraw, type LDrawDocument, type LDrawFile, type Reference } from './parse.js';
import { MAX_DEPTH } from './measure.js';

const READS_AT_ONCE = 12;

export interface Linked {
  readonly root: LDrawFile;
  /** LDConfig.ldr, if the library has one. */
  readonly config?: LDrawFile;
}

/** Sets `file` on every reference. Names are looked for in MPD blocks, beside the model, then in the library. */
export async function link(job: Job): Promise<Linked> {
  const { pause, signal } = job;
  const model = await parseLDraw(job.bytes, job.file, pause, job.recenter);
  const folders = [await openFolder(job.folder, signal), await openFolder(job.library, signal)];
  const requests = new Map<string, Promise<LDrawFile | undefined>>();
  const inLibrary = new Set<LDrawDocument>();
  const visited = new Set<LDrawFile>();
  const missing = new Map<string, [LDrawFile, Reference]>();
  /** Each lane reads one file at a time. */
  const lanes: Promise<unknown>[] = [];
  let finished = 0;
  let stopped = false;

  async function read(folder: number, path: string): Promise<LDrawFile | undefined> {
    const bytes = stopped ? undefined : await folders[folder](path);
    await pause((0.4 * ++finished) / (requests.size + 50));
    if (!bytes) return undefined;
    const document = await parseLDraw(bytes, path, pause, job.recenter);
    const [file] = document.files;
    if (folder) {
      inLibrary.add(document);
      file.isPart ??= /^parts\/[^/]+$/.test(path);
    }
    return file;
  }

  function request(folder: number, path: string): Promise<LDrawFile | undefined> {
    const key = folder + path.toLowerCase();
    let file = requests.get(key);
    if (!file) {
      const lane = requests.size % READS_AT_ONCE;
      requests.set(key, (lanes[lane] = file = Promise.resolve(lanes[lane]).then(() => read(folder, path))));
    }
    return file;
  }

  async function find(name: string, from: LDrawDocument): Promise<LDrawFile | undefined> {
    const key = nameKey(name);
    const path = name.replaceAll('\\', '/');
    const isLibrary = inLibrary.has(from);
    let file = from.blocks.get(key) ?? model.blocks.get(key);
    // Asking a server whether the model's folder overrides each primitive would double the requests.
    if (job.folder && !(isLibrary && isUrl(job.folder))) {
      if (from !== model && !isLibrary) file ??= await request(0, from.path.replace(/[^/]*$/, '') + path);
      file ??= await request(0, path);
    }
    // Library files share their names with nothing, so the likelier folder can be asked first.
    const order =
      isLibrary && !/^(s\/|[a-z]?\d{3})/.test(key) ? ['p/', 'parts/'] : ['parts/', 'p/', 'models/', ''];
    for (const prefix of order)
      if (job.library && !/(^|\/)\.\.\//.test(key)) file ??= await request(1, prefix + key);
    return file;
  }

  async function visit(file: LDrawFile, depth: number): Promise<void> {
    if (visited.has(file) || depth > MAX_DEPTH) return;
    visited.add(file);
    const byName = new Map<string, Reference[]>();
    for (const item of file.items) {
      if ('name' in item && !byName.get(item.name)?.push(item)) byName.set(item.name, [item]);
    }
    await Promise.all(
      Array.from(byName, async ([name, references]) => {
        const child = await find(name, file.document);
        for (const reference of references) reference.file = child;
        if (child) await visit(child, depth + 1);
        else if (!missing.has(nameKey(name))) missing.set(nameKey(name), [file, references[0]]);
      }),
    );
  }

  const [root] = model.files;
  const [config] = await Promise.all([request(1, 'LDConfig.ldr'), visit(root, 0)]).finally(
    () => (stopped = true),
  );
  if (missing.size > 0 && !job.skipMissing) {
    const names = [...missing.keys()].sort();
    const [file, { line }] = missing.get(names[0])!;
    const advice =
      "Give the `library` option an LDraw parts library that has them (a folder, a URL or ldraw.org's complete.zip), or set `skipMissing`";
    throw Object.assign(
      new ModelError(file.document.path, line, `cannot find ${names.join(', ')}. ${advice}`),
      { missing: names },
    );
  }
  return { root, config };
}
