import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { element } from '../dom.js';
import { count, ms, roughly } from './figures.js';
import { ALL_METHODS, METHODS, type Method } from './methods.js';
import type { Heat } from './trial.js';
import { counts, crossingsOf, type Crossing } from './verdict.js';

const timeOf = ({ results }: Heat, method: Method): number | undefined =>
  results.find((result) => result.name === method && counts(result))?.median;

/** Draws frame time against triangle count in `holder`. Returns the function that gives it its data. */
export function sweepChart(holder: HTMLElement): (sweep: Heat[]) => void {
  const style = getComputedStyle(holder);
  const [ink, quiet, rule, mono] = ['ink', 'quiet', 'rule', 'mono'].map((name) =>
    style.getPropertyValue(`--${name}`),
  );
  const size = () => ({ width: holder.clientWidth || 300, height: Math.max(280, holder.clientWidth * 0.42) });
  const axis = (label: string): uPlot.Axis => ({
    label,
    stroke: quiet,
    font: `12px ${mono}`,
    labelFont: `13px ${style.fontFamily}`,
    size: 44,
    grid: { stroke: rule, width: 1 },
    ticks: { show: false },
    splits: (_plot, _axis, least, most) => roundNumbers(least, most),
    filter: (_plot, splits) => splits,
    values: (_plot, splits) => splits.map(roughly),
  });
  const logarithmic = (margin: number): uPlot.Scale => ({
    time: false,
    distr: 3,
    range: (_plot, least, most) => [(least || 1) / margin, (most || 10) * margin],
  });
  let crossings: Crossing[] = [];

  const plot = new uPlot(
    {
      ...size(),
      scales: { x: logarithmic(1.25), y: logarithmic(1.5) },
      axes: [axis('Triangles'), axis('Milliseconds a frame')],
      cursor: { drag: { x: false }, y: false },
      series: [
        { label: 'Triangles', value: (_plot, triangles) => (triangles ? count(triangles) : '') },
        ...ALL_METHODS.map((method): uPlot.Series => ({
          label: METHODS[method].label,
          stroke: METHODS[method].color,
          width: method === 'auto' ? 3 : 1.75,
          dash: method === 'plain' || method === 'lit' ? [6, 5] : undefined,
          points: { show: true, size: 5, fill: METHODS[method].color },
          value: (_plot, time) => (time ? `${ms(time)} ms` : ''),
        })),
      ],
      hooks: { draw: [(plot) => ring(plot, crossings, ink)] },
    },
    [[], ...ALL_METHODS.map(() => [])],
    holder,
  );
  new ResizeObserver(() => requestAnimationFrame(() => plot.setSize(size()))).observe(holder);

  return (sweep) => {
    crossings = crossingsOf(sweep);
    plot.setData([
      sweep.map(({ triangles }) => triangles),
      ...ALL_METHODS.map((method) => sweep.map((heat) => timeOf(heat, method) ?? null)),
    ]);
  };
}

export function crossingItems(sweep: Heat[]): HTMLElement[] {
  const lines = crossingsOf(sweep).map(
    ({ ahead, behind, triangles }) =>
      `${METHODS[ahead].label} overtakes ${METHODS[behind].label} at about ${roughly(+triangles.toPrecision(1))} triangles.`,
  );
  if (lines.length === 0) lines.push('No method clearly overtakes another at these sizes.');
  if (!sweep.every(({ results }) => results.every(counts))) {
    lines.push('Times are left out where a method drew nothing, or another picture.');
  }
  return lines.map((line) => element('li', {}, line));
}

/** The chart's figures, for those who cannot point at it. */
export function sweepRows(sweep: Heat[]): HTMLElement[] {
  const head = ['Triangles', ...ALL_METHODS.map((method) => METHODS[method].label)];
  return [
    element('tr', {}, ...head.map((label) => element('th', { scope: 'col' }, label))),
    ...sweep.map((heat) =>
      element(
        'tr',
        {},
        element('th', { scope: 'row' }, count(heat.triangles)),
        ...ALL_METHODS.map((method) => timeOf(heat, method)).map((time) =>
          element('td', {}, time ? ms(time) : ''),
        ),
      ),
    ),
  ];
}

function ring(plot: uPlot, crossings: Crossing[], color: string): void {
  const { ctx } = plot;
  ctx.save();
  ctx.setLineDash([]);
  ctx.strokeStyle = color;
  ctx.lineWidth = uPlot.pxRatio;
  for (const crossing of crossings) {
    const [x, y] = [plot.valToPos(crossing.triangles, 'x', true), plot.valToPos(crossing.ms, 'y', true)];
    ctx.beginPath();
    ctx.arc(x, y, 7 * uPlot.pxRatio, 0, 2 * Math.PI);
    ctx.stroke();
  }
  ctx.restore();
}

/** The powers of ten in a range and, if those are few, three times each. */
function roundNumbers(least: number, most: number): number[] {
  const factors = most / least > 3000 ? [1] : [1, 3];
  const all = Array.from({ length: 10 }, (_, i) => factors.map((factor) => factor * 10 ** (i - 2)));
  return all.flat().filter((number) => number >= least && number <= most);
}
