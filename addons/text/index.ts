// Wording that the add-ons, the studio and the commands share. It adds nothing to p5.

/** "1 face", "1,200 faces". A noun that does not just take an s gives its plural too. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}
