import { createToggle, readoutRows } from '../../addons/panel/index.js';
import type { Dropped } from '../definition.js';
import { element } from '../dom.js';
import { picked } from '../dropped.js';
import { valueOf, type Control } from '../params.js';
import type { CullMode, Info, Readout, State } from '../state.js';

export interface ControlActions {
  change(change: Partial<State>): void;
  press(button: string): void;
  open(files: Dropped[]): void;
}

/** The controls beside the canvas. They follow from the sketch's `Info`, and show the `State`. */
export class Controls {
  readonly #readout = element('dl', { id: 'readout' });
  #updates: (() => unknown)[] = [];
  #built = '';

  constructor(
    private readonly root: HTMLElement,
    private readonly state: State,
    private readonly actions: ControlActions,
  ) {}

  build(info: Info): void {
    // A reload that changes no control leaves them alone, and the focus with them.
    if (this.#built === (this.#built = JSON.stringify(info))) return this.update();
    this.#updates = [];
    const settings = [
      ...info.controls.map((control) => this.#parameter(control)),
      ...(info.seed === undefined ? [] : [this.#seed(info.seed)]),
    ];
    this.root.replaceChildren(
      element('section', {}, info.cull && this.#toggle(info.cull), this.#readout),
      element(
        'section',
        {},
        settings.length > 0 && element('h2', {}, 'Parameters'),
        ...settings,
        this.#buttons(info),
      ),
    );
    this.update();
  }

  update(): void {
    for (const update of this.#updates) update();
  }

  read(readout: Readout): void {
    this.#readout.replaceChildren(...readoutRows(readout));
  }

  #toggle(initial: CullMode): HTMLElement {
    const key = element('kbd', { title: 'Press C, or 1 to 5' }, 'C');
    const toggle = createToggle((cull) => this.actions.change({ cull }), 'Culling', key);
    this.#updates.push(() => toggle.show(this.state.cull ?? initial));
    return toggle.element;
  }

  #parameter(control: Control): HTMLElement {
    const { name, label, kind, min, max, options = [] } = control;
    const input =
      kind === 'choice'
        ? element('select', { name }, ...options.map((option) => new Option(String(option))))
        : element('input', { name, type: kind });
    const step =
      control.step ?? (kind === 'range' ? 10 ** Math.floor(Math.log10((max! - min!) / 100)) : 'any');
    if (kind === 'range' || kind === 'number') Object.assign(input, { min: min ?? '', max: max ?? '', step });
    const shown = element('span', { className: 'value', ariaHidden: 'true' });
    input.oninput = () => {
      const text = kind === 'checkbox' ? String((input as HTMLInputElement).checked) : input.value;
      this.actions.change({ params: { ...this.state.params, [name]: text } });
    };
    this.#updates.push(() => {
      const value = valueOf(control, this.state.params[name]);
      if (kind === 'checkbox') Object.assign(input, { checked: value });
      else if (kind === 'color') input.value = String(value).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
      else if (kind !== 'number' || input !== document.activeElement) input.value = String(value);
      shown.textContent = value.toLocaleString('en', { maximumSignificantDigits: 7 });
    });
    return element(
      'label',
      { className: `control ${kind}` },
      element('span', {}, label),
      kind === 'range' && shown,
      input,
    );
  }

  #seed(initial: number): HTMLElement {
    const input = element('input', { type: 'number', name: 'seed', id: 'seed' });
    input.onchange = () =>
      this.actions.change({ seed: input.value ? Math.round(input.valueAsNumber) : undefined });
    this.#updates.push(
      () => input === document.activeElement || (input.value = String(this.state.seed ?? initial)),
    );
    const shuffle = button('Shuffle', () =>
      this.actions.change({ seed: Math.floor(Math.random() * 100_000) }),
    );
    return element(
      'div',
      { className: 'control seed' },
      element('label', { htmlFor: 'seed' }, 'Seed'),
      input,
      shuffle,
    );
  }

  #buttons({ buttons, files, animated, orbit, controls }: Info): HTMLElement {
    const { actions, state } = this;
    const pause = button('Pause', () => actions.change({ paused: !state.paused }));
    this.#updates.push(() => (pause.textContent = state.paused ? 'Play' : 'Pause'));
    return element(
      'div',
      { className: 'buttons' },
      ...buttons.map((label) => button(label, () => actions.press(label))),
      files && this.#picker('Open files…', { accept: files.accept ?? '', multiple: true }),
      files?.folders && this.#picker('Open folder…', { webkitdirectory: true }),
      animated && pause,
      orbit && button('Reset view', () => actions.change({ camera: undefined })),
      controls.length > 0 && button('Reset parameters', () => actions.change({ params: {} })),
    );
  }

  #picker(
    label: string,
    kind: Partial<Pick<HTMLInputElement, 'accept' | 'multiple' | 'webkitdirectory'>>,
  ): HTMLElement {
    const input = element('input', { type: 'file', hidden: true, ...kind });
    input.onchange = () => {
      if (input.files?.length) this.actions.open(picked(input.files));
      // Or the same file could not be picked twice.
      input.value = '';
    };
    return element(
      'span',
      {},
      button(label, () => input.click()),
      input,
    );
  }
}

export function button(label: string, onclick: () => unknown): HTMLButtonElement {
  return element('button', { type: 'button', onclick }, label);
}
