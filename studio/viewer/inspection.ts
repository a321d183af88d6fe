// One open model and its changes. Each change is saved and read again, so what is shown is what a download holds.
import {
  judge,
  markedFaces,
  marks,
  numbersWhere,
  openForEditing,
  READS_BOTH_WAYS,
  strayFaces,
  TextEdits,
  type EditableModel,
  type Saved,
  type SeenFrom,
} from '../../addons/mending/index.js';
import { isBinaryStl, type ReadOptions, readMesh } from '../../addons/models/index.js';
import { plural } from '../../addons/text/index.js';
import { memo } from '../../lib/mesh/memo.js';
import type { FaceList, Mesh } from '../../lib/mesh/mesh.js';

/** Relative to the file as it was opened. `undecided` is there once the model has been mended. */
export interface Edits {
  readonly flipped: Uint32Array;
  readonly undecided?: Uint32Array;
  readonly isDownloaded?: boolean;
}

/** How a long piece of work reports progress and learns that it was cancelled. */
export type Task = Required<Pick<ReadOptions, 'onProgress' | 'signal'>>;

const linesOf = memo((model: EditableModel) => new TextEdits(model.bytes));

export class Inspection {
  /** The mesh of `saved`, or the original. Face numbers are the same in both. */
  mesh: Mesh;
  saved?: Saved;
  /** One entry for each step that can be undone. Replaced, never changed. */
  history: readonly Edits[] = [];
  /** Whether mending has found that it may be a room, or a part that is inside out. */
  readsBothWays = false;
  /** Which of the two the user has said that it is. */
  seenFrom?: SeenFrom;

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
    return this.history.at(-1) ?? { flipped: new Uint32Array() };
  }

  /** The one-sided faces that point against most of an open surface. There, red alone does not mean wrong. */
  readonly straysOf = memo((mesh: Mesh): Uint32Array => {
    const isStray = marks(mesh, strayFaces(mesh, { skipClosed: true }));
    return numbersWhere(
      mesh.faceCount,
      (face) => isStray[face] && !mesh.twoSided[face] && this.original.canFlip(face),
    );
  });

  /** Where a face stands in the original, with that line's text if it is in the opened file and is text. */
  sourceOf(face: number): { file: string; line: number; isRecord: boolean; text?: string } {
    const { original } = this;
    const { file, line } = original.mesh.sourceOf!(face);
    const isRecord = /\.stl$/i.test(file) && isBinaryStl(original.bytes);
    if (isRecord || file !== original.file) return { file, line, isRecord };
    const lines = linesOf(original);
    const words = lines.words(line).map((word) => lines.text(word));
    return { file, line, isRecord, text: words.join(' ') };
  }

  /** Turns a face with all that must turn with it, and says what came of it. */
  async flip(face: number, task: Task): Promise<string> {
    const faces = this.original.flipsWith(face);
    const { flipped, undecided } = this.#edits;
    const chosen = new Set(faces);
    const edits = {
      flipped: this.#inOneOf(flipped, faces),
      undecided: undecided?.filter((other) => !chosen.has(other)),
    };
    const saved = this.original.save(edits.flipped, edits.undecided);
    if (saved.refused.includes(face))
      return 'This face turns by INVERTNEXT, which only a certified file can have. Mend all first.';
    await this.#push(edits, saved, task);
    return `Flipped ${plural(faces.length, 'face')}.`;
  }

  /** Turns solids outward and makes each sheet agree with itself, and says what came of it. */
  async mend(task: Task, seenFrom = this.seenFrom): Promise<string> {
    const { original } = this;
    const { flipped, undecided, ambiguous } = judge(original, { seenFrom });
    const before = this.#edits.flipped;
    const isWanted = marks(original.mesh, flipped);
    // Where the file has no one right way round, the user's stands, but for faces that disagree with it.
    const isOpen = marks(original.mesh, undecided);
    for (const face of ambiguous) isOpen[face] = 1;
    if (before.some((face) => isOpen[face] && !isWanted[face])) {
      for (const face of before) isWanted[face] |= isOpen[face];
      for (const face of strayFaces(original.mesh.flip(markedFaces(isWanted))))
        isWanted[face] ^= isOpen[face];
    }
    const saved = original.save(markedFaces(isWanted), undecided);
    const turned = this.#inOneOf(before, saved.flipped);
    const certified = saved.certified.filter((name) => !this.saved?.certified.includes(name));
    if (turned.length > 0 || certified.length > 0)
      await this.#push({ flipped: saved.flipped, undecided }, saved, task);
    this.seenFrom = seenFrom;
    this.readsBothWays ||= ambiguous.length > 0;
    const unchanged = ambiguous.length > 0 ? 'No face was flipped.' : 'No face needs flipping.';
    return [
      turned.length > 0 ? `Flipped ${plural(turned.length, 'face')}.` : unchanged,
      certified.length > 0 && `Certified ${certified.join(', ')}.`,
      ambiguous.length > 0 && `Some ${READS_BOTH_WAYS}. Choose where it is seen from.`,
      undecided.length > 0 &&
        `Undecided, because both sides can be seen: ${plural(undecided.length, 'face')}.`,
      saved.refused.length > 0 && `This file cannot turn ${plural(saved.refused.length, 'face')}.`,
    ]
      .filter(Boolean)
      .join(' ');
  }

  async undo(task: Task): Promise<void> {
    const edits = this.history.at(-2);
    if (edits) await this.#show(edits, this.original.save(edits.flipped, edits.undecided), task);
    else [this.mesh, this.saved] = [this.original.mesh, undefined];
    this.history = this.history.slice(0, -1);
    // The step may have been the choice itself.
    this.seenFrom = undefined;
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
    this.history = [...this.history, { ...edits, flipped: saved.flipped }];
  }

  /** The faces that are in one of these lists and not in the other. */
  #inOneOf(some: FaceList, others: FaceList): Uint32Array {
    const { mesh } = this.original;
    const isInOthers = marks(mesh, others);
    return markedFaces(marks(mesh, some).map((isInSome, face) => isInSome ^ isInOthers[face]));
  }

  async #show({ undecided }: Edits, saved: Saved, task: Task): Promise<void> {
    const mesh = await readMesh(saved.bytes, this.original.file, {
      recenter: true,
      ...this.options,
      ...task,
    });
    // OBJ and STL have no way to say that a face is two-sided.
    for (const face of undecided ?? []) mesh.twoSided[face] = 1;
    [this.mesh, this.saved] = [mesh, saved];
  }
}
