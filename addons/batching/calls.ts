// The draw calls that a batch will take.
import { SHAPES_A_CALL } from './layout.js';
import type { Look } from './look.js';
import type { Range, Template } from './shapes/template.js';

/** As a call's `winding`: GL culls nothing. Otherwise it keeps what runs clockwise (−1) or anticlockwise (1). */
export const UNCULLED = 0;
export const CLOCKWISE = -1;
/** Asks for a call with either of the two above. */
export const CLOCKWISE_OR_UNCULLED = 2;

export class Call {
  look!: Look;
  /** The bits of layout.ts. */
  uses = 0;
  winding = UNCULLED;
  /** Whether it is to stay all fills or all strokes. */
  isPure = false;
  firstShape = 0;
  /** Its corners in the batch. */
  from = 0;
  to = 0;
  /** Or else some of a template's corners, for this many shapes in a row. */
  template: Template | undefined = undefined;
  range: Range | undefined = undefined;
  shapes = 1;
}

export class Calls {
  readonly list: Call[] = [];
  count = 0;
  #latest: Template | undefined = undefined;
  #repeats = 0;

  add(look: Look, uses: number, winding: number, shape: number): Call {
    const call = (this.list[this.count++] ??= new Call());
    call.look = look;
    call.uses = uses;
    call.winding = winding === CLOCKWISE_OR_UNCULLED ? UNCULLED : winding;
    call.isPure = false;
    call.firstShape = shape;
    call.template = call.range = undefined;
    return call;
  }

  /** The last call, if this shape's corners in the batch may go on it as far as GL's state is concerned. */
  lastIfOpen(look: Look, winding: number, shape: number): Call | undefined {
    const call = this.count > 0 ? this.list[this.count - 1] : undefined;
    const isOpen =
      call?.look === look &&
      !call.template &&
      shape - call.firstShape < SHAPES_A_CALL &&
      (call.winding === winding || winding === CLOCKWISE_OR_UNCULLED);
    return isOpen ? call : undefined;
  }

  /** How many shapes of this template have just gone by. Any other shape says so with no template. */
  repeatsOf(template?: Template): number {
    if (template !== this.#latest) this.#repeats = 0;
    this.#latest = template;
    return this.#repeats++;
  }

  /** Draws some of a template's own corners for a shape: with the last call, if that is alike. */
  addTemplate(
    look: Look,
    uses: number,
    winding: number,
    shape: number,
    template: Template,
    range: Range,
  ): void {
    const last = this.count > 0 ? this.list[this.count - 1] : undefined;
    if (
      last?.range === range &&
      last.look === look &&
      last.winding === winding &&
      last.firstShape + last.shapes === shape
    ) {
      last.uses |= uses;
      last.shapes++;
      return;
    }
    // Something keeps these shapes apart, such as a mirror on every other one.
    if (last?.template === template) this.#repeats = 0;
    const call = this.add(look, uses, winding, shape);
    call.template = template;
    call.range = range;
    call.shapes = 1;
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) this.list[i].template = this.list[i].range = undefined;
    this.count = 0;
    this.#latest = undefined;
  }
}
