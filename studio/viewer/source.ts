// Where a model comes from, and a copy of all that was read for it.
import type { Folder, ReadOptions } from '../../addons/models/index.js';
import { readFile, type ModelFile, type ModelFiles } from '../files/model-files.js';

/** A model that comes with the viewer. Its id is its label. */
export interface Demo {
  readonly id: string;
  readonly path: string;
  read(): Blob | string | Promise<Blob | string>;
}

export type Source = Demo | ModelFile;

/**
 * A model's file, and the files that it asked for by name. With these it opens again as it was, even if the files
 * on disk have been saved over or the library's server is out of reach.
 */
export interface Inputs {
  readonly model: Blob;
  readonly folder: Map<string, Uint8Array | undefined>;
  readonly library: Map<string, Uint8Array | undefined>;
  /** Of the user's files, when these were read. */
  readonly revision: string;
}

export interface Reading {
  readonly inputs: Inputs;
  readonly options: ReadOptions;
}

export const isOwn = (source?: Source): source is ModelFile => source !== undefined && 'file' in source;
export const nameOf = ({ path }: Source): string => path.replace(/.*\//, '');

/** Reads from the user's files as they are now. What can no longer be had from them comes from `earlier`. */
export async function readAfresh(
  source: Source,
  files: ModelFiles,
  signal: AbortSignal,
  earlier?: Inputs,
): Promise<Reading> {
  const { revision } = files;
  const read = () => (isOwn(source) ? readFile(source.file) : source.read());
  const model = earlier?.model ?? new Blob([(await read()) as BlobPart]);
  const inputs: Inputs = { model, folder: new Map(), library: new Map(), revision };
  if (!isOwn(source)) return { inputs, options: {} };
  const folder = recording(files.folder(source), inputs.folder, earlier?.folder);
  const library = recording(files.library(signal), inputs.library, earlier?.library);
  return { inputs, options: { folder, library } };
}

export function readAsBefore(inputs: Inputs): Reading {
  const { folder, library } = inputs;
  return { inputs, options: { folder: (name) => folder.get(name), library: (name) => library.get(name) } };
}

/** Asks `folder` for each name once, however often the model is read again. */
function recording(folder: Folder, record: Inputs['folder'], earlier?: Inputs['folder']): Folder {
  return async (name) => {
    if (record.has(name)) return record.get(name);
    try {
      record.set(name, (await folder(name)) ?? earlier?.get(name));
    } catch (error) {
      if (!earlier?.has(name)) throw error;
      record.set(name, earlier.get(name));
    }
    return record.get(name);
  };
}
