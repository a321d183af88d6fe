// One open model and its changes. Each change is saved and read again, so what is shown is what a download holds.
import {
  judge,
  marks,
  openForEditing,
  type EditableModel,
  type Saved,
  Patch,
} from '../../addons/mending/index.js';
import { isBinaryStl, type ReadOptions, readMesh } from '../../addons/models/index.js';
import { memo } from '../../lib/mesh/memo.js';
import type { Mesh } from '../../lib/mesh/mesh.js';

/** Relative to the file as it was opened. `undecided` is there once the model has been mended. */
export interface Edits {
  readonly flipped: number[];
  readonly undecided?: number[];
  readonly isDownloaded?: boolean;
}

/** How a long piece of work reports progress and learns that it was cancelled. */
export type Task = Required<Pick<ReadOptions, 'onProgress' | 'signal'>>;

const patchOf = memo((model: EditableModel) => new Patch(model.bytes));

export class Inspection {
  /** The mesh of `saved`, or the original. Face numbers are the same in both. */
  mesh: Mesh;
  saved?: Saved;
  /** One entry for each step that can be undone. Replaced, never changed. */
  history: readonly Edits[] = [];

  private constructor(
    readonly original: EditableModel,
    /** Faults that did not stop it from opening, such as a missing MTL. */
    readonly warnings: string[],
    private readonly options: ReadOptions,
  ) {
    this.mesh = original.mesh;
  }

  static async open(
    bytes: Blob | string,
    name: string,
    options: ReadOptions,
    task: Task,
  ): Promise<Inspection> {
    const warnings: string[] = [];
    const onWarning = ({ message }: Error) => warnings.push(message);
    const original = await openForEditing(bytes, name, { ...options, ...task, onWarning });
    // A saved file is read like the original: recentred, and with the same faults, which have been told.
    return new Inspection(original, warnings, { ...options, recenter: true, onWarning: () => {} });
  }

  get isEdited(): boolean {
    return this.history.length > 0;
  }

  /** How many faces are the other way round than in the original. */
  get flippedCount(): number {
    return this.#edits.flipped.length;
  }

  get #edits(): Edits {
    return this.history.at(-1) ?? { flipped: [] };
  }

  /** Where a face stands in the original, with that line's text if it is in the opened file and is text. */
  sourceOf(face: number): { file: string; line: number; isRecord: boolean; text?: string } {
    const { original } = this;
    const { file, line } = original.mesh.sourceOf!(face);
    const isRecord = /\.stl$/i.test(file) && isBinaryStl(original.bytes);
    if (isRecord || file !== original.file) return { file, line, isRecord };
    const lines = patchOf(original);
    const words = lines.words(line).map((word) => lines.text(word));
    return { file, line, isRecord, text: words.join(' ') };
  }

  /** Turns a face with all that must turn with it, and says what came of it. */
  async flip(face: number, task: Task): Promise<string> {
    const faces = this.original.flipsWith(face);
    const { flipped, undecided } = this.#edits;
    const chosen = new Set(faces);
    const edits = {
      flipped: netFlips([flipped, faces]),
      undecided: undecided?.filter((other) => !chosen.has(other)),
    };
    const saved = this.original.save(edits.flipped, edits.undecided);
    if (saved.refused.includes(face))
      return 'This face turns by INVERTNEXT, which only a certified file can have. Mend all first.';
    await this.#push(edits, saved, task);
    return `Flipped ${counted(faces.length, 'face')}.`;
  }

  /** Turns every face outward, and says what came of it. Sheets stay as the user has them. */
  async mend(task: Task): Promise<string> {
    const { flipped, undecided } = judge(this.original);
    const isSheet = marks(this.mesh, undecided);
    const before = this.#edits;
    const wanted = flipped.concat(before.flipped.filter((face) => isSheet[face]));
    const saved = this.original.save(wanted, undecided);
    const turned = netFlips([before.flipped, ...saved.changes.map(({ faces }) => faces)]).length;
    const certified = saved.certified.filter((name) => !this.saved?.certified.includes(name));
    if (turned > 0 || certified.length > 0) await this.#push({ flipped: wanted, undecided }, saved, task);
    return [
      turned > 0 ? `Flipped ${counted(turned, 'face')}.` : 'No face needs flipping.',
      certified.length > 0 && `Certified ${certified.join(', ')}.`,
      undecided.length > 0 &&
        `Undecided, because both sides can be seen: ${counted(undecided.length, 'face')}.`,
      saved.refused.length > 0 && `This file cannot turn ${counted(saved.refused.length, 'face')}.`,
    ]
      .filter(Boolean)
      .join(' ');
  }

  async undo(task: Task): Promise<void> {
    const edits = this.history.at(-2);
    if (edits) await this.#show(edits, this.original.save(edits.flipped, edits.undecided), task);
    else [this.mesh, this.saved] = [this.original.mesh, undefined];
    this.history = this.history.slice(0, -1);
  }

  /** Takes over the history of the same faces, as they were opened before. */
  async resume(history: readonly Edits[], task: Task): Promise<void> {
    const edits = history.at(-1);
    if (edits) await this.#show(edits, this.original.save(edits.flipped, edits.undecided), task);
    this.history = history;
  }

  /** Whether each face number stands for the same triangle in both originals. */
  hasFacesOf(other: Inspection): boolean {
    const [a, b] = [this.original.mesh, other.original.mesh];
    const isSameCorner = (vertex: number, corner: number): boolean => {
      const [i, j] = [vertex * 3, b.indices[corner] * 3];
      const [p, q] = [a.positions, b.positions];
      return p[i] === q[j] && p[i + 1] === q[j + 1] && p[i + 2] === q[j + 2];
    };
    return a.faceCount === b.faceCount && a.indices.every(isSameCorner);
  }

  /** The bytes to download. The current step counts as saved from now on. */
  download(): Uint8Array {
    if (this.isEdited) this.history = this.history.with(-1, { ...this.#edits, isDownloaded: true });
    return (this.saved ?? this.original).bytes;
  }

  async #push(edits: Edits, saved: Saved, task: Task): Promise<void> {
    await this.#show(edits, saved, task);
    const flipped = netFlips(saved.changes.map(({ faces }) => faces));
    this.history = [...this.history, { ...edits, flipped }];
  }

  async #show({ undecided = [] }: Edits, saved: Saved, task: Task): Promise<void> {
    const mesh = await readMesh(saved.bytes, this.original.file, {
      recenter: true,
      ...this.options,
      ...task,
    });
    // OBJ and STL have no way to say that a face is two-sided.
    for (const face of undecided) mesh.twoSided[face] = 1;
    [this.mesh, this.saved] = [mesh, saved];
  }
}

/** The faces that end up turned when each of these lists is turned. */
function netFlips(lists: number[][]): number[] {
  const odd = new Set<number>();
  for (const faces of lists) for (const face of faces) if (!odd.delete(face)) odd.add(face);
  return [...odd];
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
