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
  /** Whose corners it draws, if not the batch's. */
  template: Template | undefined = undefined;
  /** How many shapes in a row have that template. */
  instances = 1;
  from = 0;
  to = 0;
}

export class Calls {
  readonly list: Call[] = [];
  count = 0;

  add(look: Look, uses: number, winding: number, shape: number, template?: Template): Call {
    const call = (this.list[this.count++] ??= new Call());
    call.look = look;
    call.uses = uses;
    call.winding = winding === CLOCKWISE_OR_UNCULLED ? UNCULLED : winding;
    call.isPure = false;
    call.firstShape = shape;
    call.template = template;
    call.instances = 1;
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

  /** Draws some of a template's own corners for a shape: as one more instance of the last call, if it is alike. */
  addTemplate(
    look: Look,
    uses: number,
    winding: number,
    shape: number,
    template: Template,
    range: Range,
  ): void {
    const last = this.count > 0 ? this.list[this.count - 1] : undefined;
    const isAlike = last?.template === template && last.from === range.from && last.to === range.to;
    if (
      isAlike &&
      last.look === look &&
      last.winding === winding &&
      last.firstShape + last.instances === shape
    ) {
      last.uses |= uses;
      last.instances++;
      return;
    }
    const call = this.add(look, uses, winding, shape, template);
    call.from = range.from;
    call.to = range.to;
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) this.list[i].template = undefined;
    this.count = 0;
  }
}
