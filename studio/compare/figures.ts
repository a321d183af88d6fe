// How figures are written, on the page and by the benchmarks.

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const ms = (time: number): string => time.toFixed(time < 1 ? 2 : time < 100 ? 1 : 0);
export const times = (ratio: number): string => `${ratio.toFixed(ratio < 3 ? 2 : 1)}×`;
export const count = (number: number): string => number.toLocaleString('en');
export const roughly = (number: number): string => compact.format(number).replace('K', 'k');
export const percent = (share: number): string => `${threeDigits.format(+(share * 100).toFixed(2))}%`;
