// Wording that the add-ons, the studio and the commands share. It adds nothing to p5.

/** "1 face", "1,200 faces". A noun that does not just take an s gives its plural too. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export const ms = (time: number): string => time.toFixed(time < 1 ? 2 : time < 100 ? 1 : 0);
export const times = (ratio: number): string => `${ratio.toFixed(ratio < 3 ? 2 : 1)}×`;
