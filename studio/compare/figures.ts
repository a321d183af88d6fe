// How figures are written, on the page and by the benchmarks.

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export { ms, times } from '../../addons/text/index.js';
export const count = (number: number): string => number.toLocaleString('en');
export const roughly = (number: number): string => compact.format(number).replace('K', 'k');
export const percent = (share: number): string => `${threeDigits.format(+(share * 100).toFixed(2))}%`;
