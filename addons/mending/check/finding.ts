/** Errors make holes or break the LDraw specification. Warnings are departures from good practice. */
export const RULES = {
  'wrong-way': 'error',
  'wrong-way-two-sided': 'warning',
  ambiguous: 'warning',
  degenerate: 'warning',
  undecided: 'note',
  'wrong-way-elsewhere': 'note',
  uncertified: 'warning',
  'certify-repeated': 'error',
  'certify-late': 'error',
  'certify-implied': 'warning',
  'certify-winding': 'warning',
  'certify-title': 'warning',
  'prefer-ccw': 'warning',
  'winding-switch': 'warning',
  'bfc-ignored': 'warning',
  'bfc-syntax': 'warning',
  'invertnext-stray': 'error',
  'invertnext-part': 'warning',
  'bow-tie': 'error',
  'singular-matrix': 'warning',
} as const;

export type Rule = keyof typeof RULES;

export interface Finding {
  /** Counted from 1. In a binary STL, the number of the facet. 0 for the whole file. */
  readonly line: number;
  readonly severity: (typeof RULES)[Rule];
  readonly rule: Rule;
  readonly message: string;
}

export const finding = (line: number, rule: Rule, message: string): Finding => ({
  line,
  severity: RULES[rule],
  rule,
  message,
});
