// What eyePosition() returns. p5.Vector's methods take only a p5.Vector, and silently ignore anything else.
import { Vector3f } from '../hack/vector.js';
import { memo } from '../mesh/memo.js';
import type { P5Class } from './internals.js';

type Members = Record<string, (...args: unknown[]) => unknown>;

/** For one copy of p5: makes a p5.Vector that has Vector3f's methods, and that no method changes. */
export const eyeMakerOf = memo(({ Vector }: P5Class) => {
  const prototype: Members = Object.create(Vector.prototype);
  const field = (value: number): PropertyDescriptor => ({ value, writable: true, enumerable: true });
  const make = ({ x, y, z }: Vector3f): Vector3f =>
    Object.create(prototype, { x: field(x), y: field(y), z: field(z) });

  // Whatever p5 asks of it, such as the `values` of 2.x, is answered by a fresh p5.Vector.
  for (const name of [...Object.getOwnPropertyNames(Vector.prototype), ...Object.keys(new Vector(0, 0, 0))]) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: Vector3f) {
        const plain = new Vector(this.x, this.y, this.z) as unknown as Members;
        return typeof plain[name] === 'function' && name !== 'constructor'
          ? plain[name].bind(plain)
          : plain[name];
      },
    });
  }
  for (const name of ['add', 'sub', 'mult', 'normalize']) {
    const method = (Vector3f.prototype as unknown as Members)[name];
    Object.defineProperty(prototype, name, {
      value(this: Vector3f, argument: unknown) {
        return make(method.call(this, argument) as Vector3f);
      },
    });
  }
  return make;
});
