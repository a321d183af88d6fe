import type { SketchFile } from '../catalogue.js';
import { freshState, type State } from '../state.js';
import { Consent } from './consent.js';
import { newDraftId, readDraft, saveDraft, type Draft } from './drafts.js';
import { readLink, sourceFields, writeLink, type SourceFields } from './share-link.js';
import { fetchCatalogue, fetchSketch } from './fetch-files.js';
import type { Program } from './sketch-document.js';

/** What the sketch page has open: a file, a link or a draft. It keeps the address and the draft up to date. */
export class Work implements Program {
  file!: SketchFile;
  source!: string;
  state: State = freshState();
  origin: 'file' | 'link' | 'draft' = 'file';
  consent?: Consent;
  #draft?: string;
  #linked?: SourceFields;

  /** Reads the page's address. Throws an error that can be shown as it is. */
  static async open(): Promise<Work> {
    const query = new URLSearchParams(location.search);
    const [name, draftId] = [query.get('sketch') ?? '', query.get('draft') ?? undefined];
    const [file, link] = await Promise.all([fetchSketch(name), readLink(location.hash)]);
    const draft = draftId === undefined ? undefined : readDraft(draftId);
    if (draftId && !draft)
      throw new Error(
        'This address is of a draft, which only the browser that made it has. Its Share button makes a link for others.',
      );
    const { source = file?.source, typescript } = draft ?? link;
    if (source === undefined) throw new Error(`There is no sketch called “${name}” here.`);

    const work = new Work();
    work.file = file ?? standIn(name, (await fetchCatalogue()).demos);
    if (typescript) work.file.file = `${name}.ts`;
    work.source = source;
    work.state = link.state;
    work.#draft = draftId;
    work.origin = draft ? 'draft' : source === file?.source ? 'file' : 'link';
    if (work.origin === 'link' || (draft && draft.own !== true)) work.consent = new Consent();
    if (work.origin === 'link') work.#linked = await sourceFields(source, typescript);
    return work;
  }

  get #typescript(): boolean {
    return this.file.file.endsWith('ts');
  }

  /** From the first edit on, the work is a new draft. Throws if that cannot be stored. */
  edit(source: string): void {
    // If another tab has changed this draft meanwhile, both versions are kept.
    const ours = this.#stored() !== undefined;
    this.source = source;
    this.origin = 'draft';
    this.#linked = undefined;
    const id = ours ? this.#draft! : newDraftId();
    this.#save(id);
    this.#draft = id;
    if (!ours) this.remember();
  }

  /** Puts the state into the address, where a reload finds it, and into the draft. */
  remember(): void {
    const query = new URLSearchParams({ sketch: this.file.name, ...(this.#draft && { draft: this.#draft }) });
    const fragment = this.#fragment();
    history.replaceState(null, '', `?${query.toString()}${fragment}`);
    if ((this.#stored()?.state ?? fragment) !== fragment) this.#save(this.#draft!);
  }

  async shareLink(): Promise<string> {
    const fragment = writeLink(this.state, await sourceFields(this.source, this.#typescript));
    return new URL(`?sketch=${encodeURIComponent(this.file.name)}${fragment}`, location.href).href;
  }

  #fragment(): string {
    return writeLink({ ...this.state, frame: this.state.paused ? this.state.frame : 0 }, this.#linked);
  }

  /** Our draft, as long as it is as we left it. */
  #stored(): Draft | undefined {
    const draft = this.#draft === undefined ? undefined : readDraft(this.#draft);
    return draft?.source === this.source ? draft : undefined;
  }

  #save(id: string): void {
    const { file, source } = this;
    const title = /\btitle:\s*(['"`])(.+?)\1/.exec(source)?.[2] ?? file.title;
    saveDraft(id, {
      sketch: file.name,
      title,
      source,
      typescript: this.#typescript,
      state: this.#fragment(),
      own: !this.consent,
    });
  }
}

/** For a link to a sketch that this site does not have. */
function standIn(name: string, demos: string[]): SketchFile {
  const card = { name, title: name, description: '', group: 'yours', order: 0, hash: '' } as const;
  return {
    ...card,
    file: `${name}.js`,
    source: '',
    imports: '',
    modules: [],
    assets: [],
    needs: {},
    demos,
    live: false,
  };
}
