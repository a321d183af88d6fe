import type { Mesh } from '../../lib/mesh/mesh.js';
import { ModelError } from './errors.js';
import { bytesOf } from './folder.js';
import { pacer, type Format, type Job, type ReadOptions } from './job.js';
import { readLDraw } from './ldraw/read.js';
import { readObj } from './obj.js';
import { isWebPage } from './scanner.js';
import { readStl } from './stl.js';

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

export function formatOf(fileName: string, { format }: ReadOptions = {}): Format {
  const extension = format ?? /\.(obj|stl|dat|ldr|mpd)($|[?#])/i.exec(fileName)?.[1].toLowerCase();
  if (!extension)
    throw new ModelError(fileName, 0, 'unknown format: expected .obj, .stl, .dat, .ldr or .mpd');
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
  if (bytes[0] + bytes[1] === 0xff + 0xfe) throw new ModelError(file, 1, 'this is UTF-16: save it as UTF-8');
  const pause = pacer(options);
  await pause();
  return { ...options, bytes, file, pause };
}
