// The side panel. It is built afresh from the Viewer whenever that changes.
import type { SeenFrom } from '../../addons/mending/index.js';
import { plural } from '../../addons/text/index.js';
import { memo } from '../../lib/mesh/memo.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { element } from '../dom.js';
import { demos } from './demos.js';
import type { Opened } from './edited-models.js';
import { degenerateOf, MOST_NORMALS } from './marks.js';
import { isOwn, nameOf, type Source } from './source.js';
import type { Viewer } from './viewer.js';

type Child = Node | string | false | undefined;

export interface Look {
  /** Of fronts, backs and faces of unknown orientation, while the model is coloured by them. */
  readonly legend?: string[];
  readonly degenerate: boolean;
  readonly normals: boolean;
}

const unknownCount = memo(({ twoSided }: Mesh) => {
  let count = 0;
  for (let face = 0; face < twoSided.length; face++) count += twoSided[face];
  return count;
});

const section = (...children: Child[]) => element('section', {}, ...children);
const row = (...children: Child[]) => element('div', { className: 'row' }, ...children);
const note = (...children: Child[]) => element('p', { className: 'note' }, ...children);
const paragraphOf = (message: string) => element('p', {}, message.replace(/^p5\.cull: /, ''));
const button = (name: string, onclick: () => unknown, enabled = true, more = {}) =>
  element('button', { type: 'button', name, onclick, disabled: !enabled, ...more }, name);

export class Panel {
  /** It outlives each rebuild, or a screen reader would not announce it. */
  readonly #news = element('p', { role: 'status', className: 'news' });
  readonly #address = element('input', {
    name: 'address',
    placeholder: 'https://…/ldraw/',
    ariaLabel: 'Address of a parts library',
    spellcheck: false,
    onkeydown: ({ key }) => key !== 'Enter' || this.#useAddress(),
  });
  readonly #top = element('div');
  readonly #bottom = element('div');
  #focused?: string;

  constructor(
    private readonly root: HTMLElement,
    private readonly viewer: Viewer,
  ) {
    root.classList.add('viewer');
    root.append(element('style', {}, style), this.#top, this.#news, this.#bottom);
  }

  update(look: Look): void {
    const { viewer, root } = this;
    const { opened, problem, busy } = viewer;
    if (this.#address !== document.activeElement) this.#address.value ||= viewer.files.address;
    const active = document.activeElement;
    // A button that is disabled during its own work gets the focus back afterwards.
    if (active !== document.body)
      this.#focused = (root.contains(active) && active!.getAttribute('name')) || undefined;
    const top = [
      problem && this.#problem(),
      opened ? this.#model(opened, look) : problem && section(this.#choice()),
      opened && this.#inspector(opened),
    ];
    this.#top.replaceChildren(...top.filter((each) => each !== undefined));
    this.#news.replaceChildren(
      busy
        ? row(
            `${busy}…`,
            button('Cancel', () => viewer.cancel()),
          )
        : viewer.news,
    );
    this.#bottom.replaceChildren(this.#selection(), this.#library());
    if (this.#focused && document.hasFocus())
      root.querySelector<HTMLElement>(`[name="${this.#focused}"]`)?.focus({ preventScroll: true });
  }

  #problem(): HTMLElement {
    const { viewer } = this;
    const { message, source, missing } = viewer.problem!;
    return element(
      'section',
      { className: 'problem', role: 'alert' },
      message && paragraphOf(message),
      ...(source && missing
        ? [
            element(
              'p',
              {},
              `${nameOf(source)} needs ${plural(missing.length, 'file')} that the viewer lacks:`,
            ),
            element('pre', { tabIndex: 0 }, missing.join('\n')),
            note('Drop them here, or an LDraw parts library: its folder, or complete.zip from ldraw.org.'),
            button('Draw the rest', () => viewer.open(source, missing)),
          ]
        : []),
    );
  }

  #model(opened: Opened, { legend, degenerate, normals }: Look): HTMLElement {
    const { source, missing } = opened;
    const { warnings } = opened.inspection;
    const mesh = this.viewer.mesh!;
    const fact = (label: string, value: number) =>
      element('tr', {}, element('th', {}, label), element('td', {}, value.toLocaleString('en')));
    const key = (label: string, i: number) => element('span', { style: `--swatch: ${legend![i]}` }, label);
    const hasChangedVersion = this.viewer.sources.some(
      ({ id, path }) => id !== source.id && path === source.path && this.viewer.edited.records.has(id),
    );
    const strays = legend ? opened.inspection.straysOf(mesh).length : 0;
    const lineCount = (mesh.lines?.positions.length ?? 0) / 6;
    return section(
      element('h2', {}, nameOf(source)),
      this.#choice(),
      hasChangedVersion && note('Another version of this file has your changes. It is in the list above.'),
      element(
        'table',
        {},
        fact('Triangles', mesh.faceCount),
        lineCount > 0 && fact('Edge lines', lineCount),
        fact('Orientation unknown', unknownCount(mesh)),
        strays > 0 && fact('Against their sheet', strays),
        degenerate && fact('Degenerate', degenerateOf(mesh).length),
        normals && mesh.faceCount > MOST_NORMALS && fact('Normals shown', MOST_NORMALS),
      ),
      legend && element('p', { className: 'legend' }, ...['Front', 'Back', 'Unknown'].map(key)),
      legend && note('Nothing is culled while sides are coloured.'),
      strays > 0 && note('White marks the faces that point against their sheet.'),
      warnings.length > 0 &&
        element(
          'div',
          { className: 'warnings' },
          ...warnings.map(paragraphOf),
          warnings.some((warning) => /\.mtl\b/i.test(warning)) &&
            note('Drop the right MTL here at any time.'),
        ),
      ...this.#borrowed(opened).map((words) => note(words)),
      missing.length > 0 && note(`Drawn without ${plural(missing.length, 'file')}, and so not editable:`),
      missing.length > 0 && element('pre', { tabIndex: 0 }, missing.join('\n')),
    );
  }

  /** An MTL that came with another model may only share its name with the right one. */
  #borrowed({ source, inputs }: Opened): string[] {
    if (!isOwn(source) || !/\.obj$/i.test(source.path)) return [];
    return [...inputs.folder].flatMap(([name, bytes]) => {
      const lender = bytes && this.viewer.files.lenderOf(source, name);
      return lender ? `Coloured by the ${name} of ${lender.path}. If it has its own, drop that.` : [];
    });
  }

  #choice(): Child {
    const { viewer } = this;
    const current = viewer.opened?.source ?? viewer.problem?.source;
    const newest = new Set<Source>(viewer.files.models);
    const dropOf = (source: Source) => (isOwn(source) ? source.drop : 0);
    const sources = viewer.sources.sort((a, b) => a.path.localeCompare(b.path) || dropOf(b) - dropOf(a));
    const options = sources.map((source) => {
      const isEarlier = isOwn(source) && !newest.has(source);
      const notes = [isEarlier && 'earlier', viewer.edited.records.has(source.id) && 'changed'].filter(
        Boolean,
      );
      const label = notes.length > 0 ? `${source.path} (${notes.join(', ')})` : source.path;
      return element('option', { selected: source === current }, label);
    });
    const select = element('select', { name: 'file', ariaLabel: 'Your files' }, ...options);
    select.onchange = () => viewer.open(sources[select.selectedIndex]);
    return sources.length > 1 && select;
  }

  #inspector({ inspection }: Opened): HTMLElement {
    const { viewer } = this;
    const { canEdit, showsOriginal } = viewer;
    const { isEdited, flippedCount } = inspection;
    const side = (name: string, isOriginal: boolean) =>
      button(name, () => viewer.compare(isOriginal), isEdited, {
        ariaPressed: String(isEdited && showsOriginal === isOriginal),
      });
    const reading = (seenFrom: SeenFrom) =>
      button(`Seen from ${seenFrom}`, () => viewer.mend(seenFrom), canEdit, {
        className: 'wide',
        ariaPressed: String(inspection.seenFrom === seenFrom),
      });
    return section(
      element(
        'h3',
        {},
        'Inspector',
        isEdited && element('small', {}, `${plural(flippedCount, 'face')} flipped`),
      ),
      element(
        'div',
        { className: 'actions' },
        button('Mend all', () => viewer.mend(), canEdit, { className: 'main' }),
        button('Undo', () => viewer.undo(), canEdit && isEdited, { title: 'Ctrl+Z' }),
        element('span', { className: 'pair' }, side('Before', true), side('After', false)),
        button('Download', () => viewer.download()),
        ...(inspection.readsBothWays ? [reading('inside'), reading('outside')] : []),
      ),
    );
  }

  #selection(): HTMLElement {
    const { viewer } = this;
    if (!viewer.selection) {
      const practice = demos.get('Knot with wrong faces')!;
      const isIdle = viewer.opened && !isOwn(viewer.opened.source) && viewer.opened.source !== practice;
      return section(
        viewer.opened && note('Click a face to see where it is written, and to flip it.'),
        isIdle && button('Try a model with wrong faces', () => viewer.open(practice)),
      );
    }
    const { face, faces } = viewer.selection;
    const { file, line, isRecord, text } = viewer.opened!.inspection.sourceOf(face);
    return element(
      'section',
      { className: 'selection' },
      element('p', {}, element('code', {}, isRecord ? `${file}, record ${line}` : `${file}:${line}`)),
      text && element('pre', {}, text),
      faces.length === 0
        ? note('This face belongs to a part outside this file. Open that part to change it.')
        : row(
            note(`Turns ${plural(faces.length, 'face')}.`),
            button('Flip', () => viewer.flip(), viewer.canEdit, { title: 'F' }),
          ),
    );
  }

  #library(): HTMLElement {
    const names = this.viewer.files.libraryNames;
    return section(
      element('h3', {}, 'Parts library'),
      note(names.join(', ') || 'For LDraw models. Drop its folder or zip, or give its address.'),
      row(
        this.#address,
        button('Use', () => this.#useAddress()),
      ),
    );
  }

  #useAddress(): Promise<void> {
    return this.viewer.useAddress(this.#address.value);
  }
}

const style = `
.side.viewer { overflow-wrap: anywhere; }
@media (min-width: 621px) { .side.viewer { width: min(290px, 42%); } }
.viewer section + section { margin-top: 22px; }
.viewer section > :first-child { margin-top: 0; }
.viewer h3 { display: flex; justify-content: space-between; align-items: baseline; font-size: 17px; }
.viewer h3 small { font: 13px var(--sans); }
.viewer td { text-align: right; }
.viewer p.note { color: var(--quiet); font-size: 13px; }
.viewer .news:empty { margin: 0 0 10px; }
.viewer .row { display: flex; gap: 8px; justify-content: space-between; align-items: center; }
.viewer .actions { display: grid; grid-template-columns: 1fr 1fr; gap: 8px; margin-top: 10px; }
.viewer .pair { display: flex; }
.viewer .wide { grid-column: span 2; }
.viewer .pair button { flex: 1; padding: 6px 0; border-radius: 3px 0 0 3px; }
.viewer .pair button + button { border-left: 0; border-radius: 0 3px 3px 0; }
.viewer button { white-space: nowrap; }
.viewer button:disabled { opacity: 0.35; pointer-events: none; }
.viewer :is(button.main, [aria-pressed=true]) { border-color: var(--text); background: var(--text); color: var(--stage); }
.viewer :is(input, select) {
  box-sizing: border-box; width: 100%; min-width: 0; padding: 6px 8px; border: 1px solid var(--rule);
  border-radius: 3px; background: var(--stage); color: inherit; font: inherit;
}
.viewer select { margin-bottom: 6px; }
.viewer pre { max-height: 7.5em; margin: 6px 0; padding: 6px 8px; overflow: auto; background: var(--stage); white-space: pre-wrap; }
.viewer :is(.problem, .selection, .warnings) { padding-left: 12px; border-left: 2px solid var(--back); }
.viewer .warnings { border-color: #e69e00; font-size: 13px; }
.viewer .selection { border-color: #ffe680; }
.viewer .legend { display: flex; gap: 16px; }
.viewer .legend span::before {
  content: ''; display: inline-block; width: 10px; height: 10px; margin-right: 6px; background: var(--swatch);
}
`;
