// The models that have changes. They stay while others are looked at, and when the sketch starts again.
import type { ModelFiles } from '../files/model-files.js';
import { Inspection, type Edits, type Task } from './inspection.js';
import { nameOf, readAfresh, readAsBefore, type Inputs, type Reading, type Source } from './source.js';

export interface Opened {
  readonly source: Source;
  readonly inspection: Inspection;
  readonly inputs: Inputs;
  /** The LDraw files that it is drawn without. */
  readonly missing: string[];
}

/** All that it takes to open a model again with its changes and their undo history. Plain data. */
export interface EditRecord {
  readonly inputs: Inputs;
  readonly history: readonly Edits[];
}

export class EditedModels {
  readonly #opened = new Map<string, Opened>();

  /** `records` are by the id of their source. */
  constructor(readonly records = new Map<string, EditRecord>()) {}

  get hasUnsavedWork(): boolean {
    return [...this.records.values()].some(({ history }) => {
      const { flipped, undecided, isDownloaded } = history.at(-1)!;
      return !isDownloaded && (flipped.length > 0 || undecided !== undefined);
    });
  }

  /** To be called after each change to the model's history. */
  update(opened: Opened): void {
    const { source, inputs, inspection } = opened;
    if (inspection.isEdited) {
      this.records.set(source.id, { inputs, history: inspection.history });
      this.#opened.set(source.id, opened);
    } else {
      this.records.delete(source.id);
      this.#opened.delete(source.id);
    }
  }

  /** The model as it was left, if it has changes. */
  async reopen(source: Source, task: Task): Promise<Opened | undefined> {
    const record = this.records.get(source.id);
    if (record && !this.#opened.has(source.id)) {
      const opened = await open(source, readAsBefore(record.inputs), [], task);
      await opened.inspection.resume(record.history, task);
      this.#opened.set(source.id, opened);
    }
    return this.#opened.get(source.id);
  }

  /**
   * Reads a changed model again with the files that have come since. Changes are lists of face numbers, so they
   * carry over only if the faces are the same. If not, this resolves to nothing.
   */
  async refresh(old: Opened, files: ModelFiles, task: Task): Promise<Opened | undefined> {
    const opened = await open(
      old.source,
      await readAfresh(old.source, files, task.signal, old.inputs),
      [],
      task,
    );
    if (!opened.inspection.hasFacesOf(old.inspection)) return undefined;
    await opened.inspection.resume(old.inspection.history, task);
    task.signal.throwIfAborted();
    this.update(opened);
    return opened;
  }
}

/** `missing` are the LDraw files to do without. */
export async function open(source: Source, reading: Reading, missing: string[], task: Task): Promise<Opened> {
  const { inputs } = reading;
  const options = { ...reading.options, skipMissing: missing.length > 0 };
  const inspection = await Inspection.open(inputs.model, nameOf(source), options, task);
  return { source, inspection, inputs, missing };
}
