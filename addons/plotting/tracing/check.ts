export function check(name: string, value: unknown, isValid: boolean, expected: string): void {
  if (!isValid) throw new RangeError(`p5.cull: ${name} should be ${expected}, not ${value as string}.`);
}

export function positive(value: number): boolean {
  return Number.isFinite(value) && value > 0;
}
