// What the viewer is doing: which model is open, what is being loaded, what went wrong and what is selected.
import type { SeenFrom } from '../../addons/mending/index.js';
import { ModelError } from '../../addons/models/index.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import type { Dropped, Kept, Studio } from '../definition.js';
import { messageOf } from '../dom.js';
import { ModelFiles, type Drop, type ModelFile } from '../files/model-files.js';
import { isLDraw } from '../files/sort.js';
import { demos } from './demos.js';
import { EditedModels, open, type EditRecord, type Opened } from './edited-models.js';
import type { Inspection, Task } from './inspection.js';
import { isOwn, nameOf, readAfresh, type Source } from './source.js';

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

/** A model, and the LDraw files that it lacks. */
interface Attempt {
  readonly source: ModelFile;
  readonly missing?: string[];
}

/** What is kept for the sketch's next start, besides an EditRecord under `EDITS` and each changed model's id. */
interface KeptWork extends Kept {
  readonly drops: readonly Drop[];
  readonly view: {
    readonly address: string;
    readonly lastOwn?: Attempt;
    readonly waiting?: Attempt;
    readonly problem?: Omit<Problem, 'source'> & { id?: string };
    /** The ids of the model on show and of the one being loaded. */
    readonly shown?: string;
    readonly loading?: string;
    readonly face?: number;
  };
}

const EDITS = 'edits of ';

type Host = Pick<Studio, 'progress' | 'download' | 'orbit' | 'keep'>;

export class Viewer {
  files = new ModelFiles();
  edited = new EditedModels();
  opened?: Opened;
  problem?: Problem;
  selection?: Selection;
  /** What came of the last action. */
  news = '';
  showsOriginal = false;
  /** The label of the work in progress. */
  busy?: string;
  #running?: AbortController;
  #loading?: Source;
  /** The user's model that was on show last. */
  #lastOwn?: Attempt;
  /** The user's last model that did not open whole. Files that it lacks bring it back, whatever is on show. */
  #waiting?: Attempt;
  /** Drops are sorted one after another, since each may depend on the last. */
  #sorting: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: Host,
    private readonly listener: () => void,
  ) {}

  get mesh(): Mesh | undefined {
    const inspection = this.opened?.inspection;
    return this.showsOriginal ? inspection?.original.mesh : inspection?.mesh;
  }

  /** With parts left out, a model has holes that would mislead the mending. */
  get canEdit(): boolean {
    return !this.busy && this.opened?.missing.length === 0;
  }

  /** The models to choose from: the newest version of each file, and any that is on show or has changes. */
  get sources(): Source[] {
    const ids = [this.opened?.source, ...this.files.models].flatMap((source) => source?.id ?? []);
    return [...new Set([...ids, ...this.edited.records.keys()])].map((id) => this.#source(id)!);
  }

  /** Takes what was dropped or picked, and opens the model that it holds or is meant for. */
  async take(dropped: Dropped[]): Promise<void> {
    const sort = async () => {
      const current = this.#current;
      // Until a model has loaded, there is no telling what it lacks.
      const isLoading = current && current === this.#loading && current !== this.#waiting?.source;
      const { source: waiting, missing } = (isLoading ? { source: current } : this.#waiting) ?? {};
      const model = await this.files.add(dropped, { current, waiting, missing });
      // In an array, so that the next drop does not wait for the model to open.
      return [this.#openOrAsk(model ?? waiting)];
    };
    const sorted = this.#sorting.then(sort);
    this.#sorting = sorted.catch(() => {});
    try {
      await Promise.all(await sorted);
    } catch (error) {
      this.problem = { ...this.problem, message: messageOf(error) };
      this.#changed();
    }
  }

  useAddress(address: string): Promise<void> {
    this.files.address = address.trim();
    return this.#openOrAsk(this.#current);
  }

  /** The model on show stays until the new one is ready. `missing` are the files to do without. */
  open(source: Source, missing: string[] = []): Promise<void> {
    return this.#run(`Loading ${nameOf(source)}`, source, async (task) => {
      const edited = await this.edited.reopen(source, task);
      if (!edited) {
        const reading = await readAfresh(source, this.files, task.signal);
        return this.#show(await open(source, reading, missing, task), task);
      }
      // First as it was left, so that a bad file that has come since cannot stand between the user and the work.
      this.#show(edited, task);
      // An earlier version of an LDraw model stays with the parts that it had.
      const takesNewFiles = isOwn(source) && (!isLDraw(source.path) || this.files.models.includes(source));
      if (takesNewFiles && edited.inputs.revision !== this.files.revision)
        this.#show(
          (await this.edited.refresh(edited, this.files, task)) ?? (await this.#fork(edited, task)),
          task,
        );
    });
  }

  async openLastOwn(): Promise<void> {
    const { source, missing } = this.#lastOwn ?? this.#waiting ?? {};
    if (source) await this.open(source, this.#lastOwn && missing);
    else this.tell('Drop a model on the page, or use “Open files…”.');
  }

  /** Goes on from where the sketch's last start left off. Resolves once the same model is on show. */
  async resume(kept: Kept): Promise<void> {
    const { drops, view } = kept as KeptWork;
    if (!drops) return;
    const records = Object.entries(kept).filter(([name, record]) => name.startsWith(EDITS) && record);
    this.edited = new EditedModels(
      new Map(records.map(([name, record]) => [name.slice(EDITS.length), record as EditRecord])),
    );
    this.files = new ModelFiles(drops);
    this.files.address = view.address;
    const revive = (attempt?: Attempt) =>
      attempt && { ...attempt, source: this.files.model(attempt.source.id)! };
    [this.#lastOwn, this.#waiting] = [revive(view.lastOwn), revive(view.waiting)];

    // A demo is on show already, if the sketch's parameter names one.
    const demo = this.#loading ?? this.opened?.source;
    const next = this.#source(view.loading);
    if (next) return this.open(next);
    if (!demo && this.#lastOwn) await this.openLastOwn();
    else if (demo && this.edited.records.has(demo.id)) await this.open(demo);
    if (this.busy) return;
    this.problem ??= view.problem && { ...view.problem, source: this.#source(view.problem.id) };
    this.select(this.opened?.source.id === view.shown ? view.face : undefined);
  }

  tell(news: string): void {
    this.news = news;
    this.#changed();
  }

  cancel(): void {
    this.#running?.abort();
    this.news = 'Cancelled.';
    this.#finish();
  }

  select(face: number | undefined): void {
    const original = this.opened?.inspection.original;
    this.selection = original && face !== undefined ? { face, faces: original.flipsWith(face) } : undefined;
    this.#changed();
  }

  async flip(): Promise<void> {
    const { face, faces = [] } = this.selection ?? {};
    if (faces.length > 0) await this.#edit('Flipping', (inspection, task) => inspection.flip(face!, task));
  }

  mend(seenFrom?: SeenFrom): Promise<void> {
    return this.#edit('Mending', (inspection, task) => inspection.mend(task, seenFrom));
  }

  async undo(): Promise<void> {
    if (!this.opened?.inspection.isEdited) return;
    await this.#edit('Undoing', (inspection, task) => inspection.undo(task).then(() => 'Undone.'));
  }

  compare(showsOriginal: boolean): void {
    this.showsOriginal = showsOriginal && Boolean(this.opened?.inspection.isEdited);
    this.#changed();
  }

  /** Under the same name, which is how an LDraw file is referred to. */
  download(): void {
    const opened = this.opened!;
    this.host.download(opened.inspection.original.file, opened.inspection.download());
    this.edited.update(opened);
    this.#changed();
  }

  get #current(): ModelFile | undefined {
    const source = this.#loading ?? this.problem?.source ?? this.opened?.source;
    return isOwn(source) ? source : undefined;
  }

  #source(id = ''): Source | undefined {
    return demos.get(id) ?? this.files.model(id);
  }

  async #openOrAsk(model?: ModelFile): Promise<void> {
    if (model) return this.open(model);
    this.problem = undefined;
    this.tell('Now drop a model of your own.');
  }

  #show(opened: Opened, { signal }: Task): void {
    signal.throwIfAborted();
    const { source, missing } = opened;
    if (this.opened && this.opened.source.path !== source.path) this.host.orbit.reset();
    this.opened = opened;
    this.selection = undefined;
    if (!isOwn(source)) return;
    this.#lastOwn = { source, missing };
    if (missing.length > 0) this.#waiting = this.#lastOwn;
    else if (this.#waiting?.source.path === source.path) this.#waiting = undefined;
  }

  /** For a changed model whose parts have other faces now: its changed file opens as a new version. */
  async #fork({ source, inspection }: Opened, task: Task): Promise<Opened> {
    const file = new File([inspection.saved!.bytes as BlobPart], nameOf(source));
    const version = this.files.addVersion(source as ModelFile, file);
    this.#loading = version;
    const opened = await open(version, await readAfresh(version, this.files, task.signal), [], task);
    this.news = 'Its parts have changed. Your flips are in this version, and Undo is in the earlier one.';
    return opened;
  }

  async #edit(label: string, change: (inspection: Inspection, task: Task) => Promise<string>): Promise<void> {
    const { opened } = this;
    if (!opened || !this.canEdit) return;
    await this.#run(label, undefined, async (task) => {
      this.news = await change(opened.inspection, task);
      this.edited.update(opened);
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
    this.#changed();
    try {
      await painted();
      signal.throwIfAborted();
      await work({ signal, onProgress });
      this.showsOriginal = false;
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
    if (!signal.aborted) this.#finish();
  }

  #fail(error: unknown): void {
    const source = this.#loading;
    const missing = error instanceof ModelError ? error.missing : undefined;
    this.problem = { message: missing ? '' : messageOf(error), source, missing };
    if (isOwn(source)) this.#waiting = { source, missing };
  }

  #changed(): void {
    const { files, edited, problem } = this;
    const work: KeptWork = {
      ...Object.fromEntries(Array.from(edited.records, ([id, record]) => [EDITS + id, record])),
      drops: files.drops,
      view: {
        address: files.address,
        lastOwn: this.#lastOwn,
        waiting: this.#waiting,
        problem: problem && { message: problem.message, missing: problem.missing, id: problem.source?.id },
        shown: this.opened?.source.id,
        loading: this.#loading === this.#lastOwn?.source ? undefined : this.#loading?.id,
        face: this.selection?.face,
      },
    };
    this.host.keep(work, edited.hasUnsavedWork);
    this.listener();
  }

  #finish(): void {
    this.busy = this.#running = this.#loading = undefined;
    this.host.progress();
    this.#changed();
  }
}

/** Lets the bar appear before work that does not pause. A hidden page paints nothing, hence the timer. */
function painted(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}
