// What the benchmarks in a browser share on the command line.

/** Prints a Markdown table whose first `left` columns are text, and the others figures. */
export function printTable(title, head, rows, left = 1) {
  if (rows.length === 0) return;
  const widths = head.map((_, i) => Math.max(3, ...[head, ...rows].map((row) => (row[i] ?? '').length)));
  const rule = widths.map((width, i) => (i < left ? '-' : ':').padStart(width, '-'));
  console.log(`\n### ${title}\n`);
  for (const row of [head, rule, ...rows]) {
    const cells = widths.map((width, i) => (row[i] ?? '')[i < left ? 'padEnd' : 'padStart'](width));
    console.log(`| ${cells.join(' | ')} |`);
  }
}

/** The comma-separated values of an option, each of which has to be among `choices`. */
export function chosen(values, option, choices) {
  const picks = values[option].split(',');
  if (!picks.every((pick) => choices.includes(pick)))
    refuse(`--${option} takes ${choices.join(', ')}, not ${values[option]}.`);
  return picks;
}

/** An option's value as a positive number, if it is given. */
export function positive(values, option) {
  if (values[option] === undefined) return undefined;
  const number = Number(values[option]);
  if (!(number > 0)) refuse(`--${option} takes a positive number, not ${values[option]}.`);
  return number;
}

export function refuse(message) {
  console.error(message);
  process.exit(2);
}

export const verdict = (met) => (met ? 'met' : '**missed**');

export const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
