// The chart is a table, so that a screen reader gets every figure.
import { element } from '../dom.js';
import { count, ms, percent, roughly, times } from './figures.js';
import { ALL_METHODS, METHODS, type Method } from './methods.js';
import { isSame } from './pictures.js';
import type { Result } from './race.js';
import { HACK_LIMIT, type Heat } from './trial.js';
import { gainsOf } from './verdict.js';

export function barRows({ triangles, results }: Heat): HTMLElement[] {
  const quickest = Math.min(...results.map(({ least }) => least));
  return ALL_METHODS.map((method) => {
    const { label, about, color } = METHODS[method];
    const result = results.find(({ name }) => name === method);
    const row = element(
      'tr',
      { style: `--color: ${color}` },
      element('th', { scope: 'row' }, label, small(about)),
    );
    row.dataset.method = method;
    if (!result) {
      const reason = `Not timed: past ${roughly(HACK_LIMIT)} triangles it would freeze this page.`;
      row.append(element('td', { colSpan: 4, className: 'skipped' }, reason));
      return row;
    }
    const { median, least, most, script, submitted } = result;
    const rate = 1000 / median;
    const lengths = `--median: ${quickest / median}; --from: ${quickest / most}; --to: ${quickest / least}`;
    row.append(
      element(
        'td',
        { className: 'rate' },
        element(
          'div',
          { style: lengths },
          element('i'),
          element('b'),
          element('span', {}, `${rate < 10 ? rate.toFixed(1) : count(Math.round(rate))} fps`),
        ),
      ),
      element(
        'td',
        { className: 'time' },
        `${ms(median)} ms`,
        small(`${ms(least)}–${ms(most)}`),
        small(`script ${ms(script)}`),
      ),
      element(
        'td',
        { className: 'submitted' },
        count(submitted),
        small(`${percent(submitted / triangles)} of all`),
      ),
      checkCell(method, result),
    );
    return row;
  });
}

/** The gains from lighting, batching and culling, and their product. */
export function gainFigures({ results }: Heat): HTMLElement[] {
  const gains = gainsOf(results);
  if (!gains) return [];
  const { label } = METHODS[gains.best];
  const figure = (gain: number, source: string, how: string) =>
    element('li', {}, element('b', {}, times(gain)), source, small(how));
  return [
    figure(gains.shader, 'from lighting', 'Lean shader against Plain p5'),
    figure(gains.batching, 'from batching', 'No culling against Lean shader'),
    figure(gains.culling, 'from culling', `${label} against No culling`),
    figure(gains.shader * gains.batching * gains.culling, 'in all', `${label} against Plain p5`),
  ];
}

function checkCell(method: Method, result: Result): HTMLElement {
  const { differing, covered } = result;
  const [word, detail] =
    covered === 0
      ? ['Empty', 'nothing drawn']
      : method === 'builtin'
        ? ['Reference', `${count(covered)} px drawn`]
        : [isSame(result) ? 'Same' : 'Differs', differing ? `${count(differing)} px unlike` : 'every pixel'];
  return element('td', { className: `check ${word.toLowerCase()}` }, word, small(detail));
}

const small = (text: string): HTMLElement => element('small', {}, text);
