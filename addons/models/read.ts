import type { Mesh } from '../../lib/mesh/mesh.js';
import { ModelError, printable } from './errors.js';
import { bytesOf, isWebPage, refuseUtf16 } from './files/bytes.js';
import type { Format, Job, ReadOptions } from './job.js';
import { readLDraw } from './ldraw/read.js';
import { readObj } from './obj/read.js';
import { createPause } from './pause.js';
import { readStl } from './stl/read.js';

const readers = { obj: readObj, stl: readStl, ldraw: readLDraw };

/** Reads an OBJ, STL or LDraw file, in the file's own coordinates. `bytes` may also be its text. */
export async function readMesh(
  bytes: Uint8Array | ArrayBuffer | Blob | string,
  fileName: string,
  options: ReadOptions = {},
): Promise<Mesh> {
  const job = await startJob(bytes, fileName, options);
  const mesh = await readJob(job);
  await job.pause(1);
  return mesh;
}

export async function readJob(job: Job): Promise<Mesh> {
  return (await readers[formatOf(job.file, job)](job)).mesh;
}

/** By the `format` option, in any case and perhaps spelled as an extension, or else by the name's extension. */
export function formatOf(fileName: string, { format }: ReadOptions = {}): Format {
  const match = format
    ? /^\.?(obj|stl|ldraw|dat|ldr|mpd)$/i.exec(format)
    : /\.(obj|stl|dat|ldr|mpd)($|[?#])/i.exec(fileName);
  if (!match && format) throw new TypeError(`p5.cull: format is 'obj', 'stl' or 'ldraw', not ${format}.`);
  if (!match) throw new ModelError(fileName, 0, 'unknown format: expected .obj, .stl, .dat, .ldr or .mpd');
  const extension = match[1].toLowerCase();
  return extension === 'obj' || extension === 'stl' ? extension : 'ldraw';
}

export async function startJob(
  source: Parameters<typeof readMesh>[0],
  file: string,
  options: ReadOptions,
): Promise<Job> {
  if (typeof file !== 'string') throw new TypeError("p5.cull: readMesh() takes a file's bytes and its name.");
  const bytes = await bytesOf(typeof source === 'string' ? new TextEncoder().encode(source) : source);
  if (isWebPage(bytes)) throw new ModelError(file, 1, 'this is an HTML page, not a model: check the address');
  refuseUtf16(bytes, file);
  const pause = createPause(options.onProgress, options.signal);
  const onWarning = options.onWarning ?? (({ message }) => console.warn(printable(message)));
  await pause();
  return { ...options, bytes, file, pause, onWarning };
}
