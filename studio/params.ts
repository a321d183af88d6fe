export type Value = number | boolean | string;

/** A parameter: a bare value, or a value with its range or its options. `'#rrggbb'` is a colour. */
export type Param =
  | Value
  | { value: Value; label?: string }
  | { value: number; min: number; max: number; step?: number; label?: string }
  | { value: string | number; options: readonly (string | number)[]; label?: string };

export type Params = Record<string, Param>;

type Widened<T> = T extends number ? number : T extends boolean ? boolean : string;
type ValueOf<T> = T extends { options: readonly (infer Option)[] }
  ? Option
  : Widened<T extends { value: infer Given } ? Given : T>;

export type Values<P extends Params> = { -readonly [Name in keyof P]: ValueOf<P[Name]> };

/** A parameter with everything spelled out, from which its control and its URL field follow. */
export interface Control {
  name: string;
  label: string;
  kind: 'number' | 'range' | 'checkbox' | 'choice' | 'color' | 'text';
  value: Value;
  min?: number;
  max?: number;
  step?: number;
  options?: readonly (string | number)[];
}

const hexColor = /^#([\da-f]{3}|[\da-f]{6})$/i;

export function controlOf(name: string, param: Param): Control {
  const given = typeof param === 'object' ? param : { value: param };
  const words = name.replace(/\B[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const control: Control = { name, label: words[0].toUpperCase() + words.slice(1), kind: 'text', ...given };
  const { value, options, min, max } = control;
  if (!['number', 'boolean', 'string'].includes(typeof value)) {
    throw new TypeError(
      `p5.cull: the parameter "${name}" needs a number, a boolean or a string as its value.`,
    );
  }
  if (options && !options.some((option) => option === value)) {
    throw new RangeError(`p5.cull: the value of the parameter "${name}" is not among its options.`);
  }
  if (options) control.kind = 'choice';
  else if (typeof value === 'boolean') control.kind = 'checkbox';
  else if (typeof value === 'number')
    control.kind = min === undefined || max === undefined ? 'number' : 'range';
  else if (hexColor.test(value)) control.kind = 'color';
  return control;
}

/** The value that a URL field or an input's text stands for. What does not fit gives the default. */
export function valueOf(control: Control, text: string | undefined): Value {
  if (typeof text !== 'string') return control.value;
  switch (control.kind) {
    case 'checkbox':
      return text === 'true';
    case 'choice':
      return control.options?.find((option) => String(option) === text) ?? control.value;
    case 'color':
      return hexColor.test(text) ? text : control.value;
    case 'text':
      return text;
    default: {
      const number = Number.parseFloat(text);
      const { min = -Infinity, max = Infinity } = control;
      return Number.isFinite(number) ? Math.min(max, Math.max(min, number)) : control.value;
    }
  }
}
