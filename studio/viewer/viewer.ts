// What the viewer is doing: which model is open, what is being loaded, what went wrong and what is selected.
import { ModelError } from '../../addons/models/index.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import type { Dropped, Studio } from '../definition.js';
import { messageOf } from '../dom.js';
import { Inspection, type Task } from './inspection.js';
import { Shelf, type Source } from './shelf.js';

export interface Opened {
  readonly source: Source;
  readonly inspection: Inspection;
  /** The LDraw files that it is drawn without. */
  readonly missing: string[];
}

export interface Problem {
  readonly message: string;
  /** The model that did not open, and the LDraw files that it lacks, if that is why. */
  readonly source?: Source;
  readonly missing?: string[];
}

export interface Selection {
  readonly face: number;
  /** All that would turn with it. */
  readonly faces: number[];
}

type Host = Pick<Studio, 'progress' | 'download' | 'orbit'>;

export class Viewer {
  readonly shelf = new Shelf();
  opened?: Opened;
  problem?: Problem;
  selection?: Selection;
  /** What came of the last action. */
  news = '';
  showsOriginal = false;
  /** The label of the work in progress. */
  busy?: string;
  /** Models with changes stay open while others are looked at, so that no work is lost. */
  readonly edited = new Map<Source, Opened>();
  #running?: AbortController;
  #loading?: Source;
  readonly #downloaded = new WeakSet<object>();

  constructor(
    private readonly host: Host,
    private readonly changed: () => void,
  ) {}

  get mesh(): Mesh | undefined {
    const inspection = this.opened?.inspection;
    return this.showsOriginal ? inspection?.original.mesh : inspection?.mesh;
  }

  /** With parts left out, a model has holes that would mislead the mending. */
  get canEdit(): boolean {
    return !this.busy && this.opened?.missing.length === 0;
  }

  get hasUnsavedWork(): boolean {
    const changed = [...this.edited.values()].filter(({ source }) => source.folder);
    return changed.some(({ inspection }) => !this.#downloaded.has(inspection.saved!));
  }

  /** Takes what was dropped or picked. A drop without a model goes to the model that is waiting or shown. */
  async take(files: Dropped[]): Promise<void> {
    try {
      const model = await this.shelf.add(files, this.problem?.missing ?? this.opened?.missing ?? []);
      await (model ? this.open(model) : this.#retry());
    } catch (error) {
      this.problem = { ...this.problem, message: messageOf(error) };
      this.changed();
    }
  }

  useAddress(address: string): Promise<void> {
    this.shelf.address = address.trim();
    return this.#retry();
  }

  /** The model on show stays until the new one is ready. `missing` are the files to do without. */
  open(source: Source, missing: string[] = []): Promise<void> {
    const load = async (task: Task): Promise<Opened> => {
      const { folder } = source;
      const library = folder && this.shelf.library(task.signal);
      const options = { folder, library, skipMissing: missing.length > 0 };
      const inspection = await Inspection.open(await source.read(), source.name, options, task);
      return { source, inspection, missing };
    };
    return this.#run(`Loading ${source.name}`, source, async (task) => {
      const opened = this.edited.get(source) ?? (await load(task));
      task.signal.throwIfAborted();
      if (this.opened && this.opened.source !== source) this.host.orbit.reset();
      this.opened = opened;
      this.selection = undefined;
    });
  }

  tell(news: string): void {
    this.news = news;
    this.changed();
  }

  cancel(): void {
    this.#running?.abort();
    this.news = 'Cancelled.';
    this.#rest();
  }

  select(face: number | undefined): void {
    const original = this.opened?.inspection.original;
    this.selection = original && face !== undefined ? { face, faces: original.flipsWith(face) } : undefined;
    this.changed();
  }

  async flip(): Promise<void> {
    const { face, faces = [] } = this.selection ?? {};
    if (faces.length > 0) await this.#edit('Flipping', (inspection, task) => inspection.flip(face!, task));
  }

  mend(): Promise<void> {
    return this.#edit('Mending', (inspection, task) => inspection.mend(task));
  }

  async undo(): Promise<void> {
    if (!this.opened?.inspection.isEdited) return;
    await this.#edit('Undoing', (inspection, task) => inspection.undo(task).then(() => 'Undone.'));
  }

  compare(showsOriginal: boolean): void {
    this.showsOriginal = showsOriginal && Boolean(this.opened?.inspection.isEdited);
    this.changed();
  }

  /** Under the same name, which is how an LDraw file is referred to. */
  download(): void {
    const { original, saved } = this.opened!.inspection;
    if (saved) this.#downloaded.add(saved);
    this.host.download(original.file, (saved ?? original).bytes);
  }

  async #retry(): Promise<void> {
    const source = this.#loading ?? this.problem?.source ?? this.opened?.source;
    if (source?.folder) return this.open(source);
    this.problem = undefined;
    this.tell('Now drop a model of your own.');
  }

  async #edit(label: string, change: (inspection: Inspection, task: Task) => Promise<string>): Promise<void> {
    const { opened } = this;
    if (!opened || !this.canEdit) return;
    await this.#run(label, undefined, async (task) => {
      this.news = await change(opened.inspection, task);
      if (opened.inspection.isEdited) this.edited.set(opened.source, opened);
      else this.edited.delete(opened.source);
    });
  }

  /** Does one piece of work at a time: a new one cancels the last. */
  async #run(label: string, source: Source | undefined, work: (task: Task) => Promise<void>): Promise<void> {
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    const onProgress = (fraction: number) => signal.aborted || this.host.progress(fraction, label);
    Object.assign(this, { busy: label, news: '', problem: undefined });
    this.#loading = source;
    onProgress(NaN);
    this.changed();
    try {
      await painted();
      signal.throwIfAborted();
      await work({ signal, onProgress });
      this.showsOriginal = false;
    } catch (error) {
      const missing = error instanceof ModelError ? error.missing : undefined;
      if (!signal.aborted) this.problem = { message: missing ? '' : messageOf(error), source, missing };
    }
    if (!signal.aborted) this.#rest();
  }

  #rest(): void {
    this.busy = this.#running = this.#loading = undefined;
    this.host.progress();
    this.changed();
  }
}

/** Lets the bar appear before work that does not pause. A hidden page paints nothing, hence the timer. */
function painted(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}
