// The toggle and the read-out, as the panel and the studio both show them.
import { element } from './element.js';
import type { Readout } from './meter.js';
import { cullModes, MODES, type CullMode } from './modes.js';

export interface Toggle {
  readonly element: HTMLFieldSetElement;
  show(mode: CullMode): void;
}

export function createToggle(choose: (mode: CullMode) => void, ...legend: (Node | string)[]): Toggle {
  const meaning = element('p', { className: 'hint' });
  const radios = cullModes.map((value) =>
    element('input', { type: 'radio', name: 'cull', value, onchange: () => choose(value) }),
  );
  const choices = cullModes.map((mode, i) =>
    element('label', {}, radios[i], element('span', {}, MODES[mode].label)),
  );
  return {
    element: element(
      'fieldset',
      {},
      element('legend', {}, ...legend),
      element('div', { className: 'toggle' }, ...choices),
      meaning,
    ),
    show(mode) {
      radios[cullModes.indexOf(mode)].checked = true;
      meaning.textContent = MODES[mode].meaning;
    },
  };
}

/** For a `<dl>`. */
export function readoutRows(readout: Readout): HTMLElement[] {
  return readout.map(([label, value]) =>
    element('div', {}, element('dt', {}, label), element('dd', {}, value)),
  );
}
