import { type ReadOptions, formatOf, startJob } from '../../models/index.js';
import type { EditableModel } from './editable.js';
import { editLDraw } from './ldraw.js';
import { editObj } from './obj.js';
import { editStl } from './stl.js';

const editors = { obj: editObj, stl: editStl, ldraw: editLDraw };

/** Reads a model as `readMesh` does with `recenter`, and keeps what it takes to write it back with faces flipped. */
export async function openForEditing(
  bytes: Uint8Array | ArrayBuffer | Blob | string,
  fileName: string,
  options: ReadOptions = {},
): Promise<EditableModel> {
  const job = await startJob(bytes, fileName, { recenter: true, ...options });
  const model = await editors[formatOf(fileName, options)](job);
  await job.pause(1);
  return model;
}
