import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../../studio/page/compile.ts';
import { readLink, sourceFields, writeLink } from '../../studio/page/share-link.ts';

/** Loops of every kind, nested and in a row, with and without braces and labels. */
const { statement } = fc.letrec((tie) => {
  const around = (make) => tie('statement').map(make);
  return {
    statement: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('log.push(n++);', ';', 'log.push(n++)\n'),
      around((body) => `for (let i = 0; i < 3; i++)${body}`),
      around((body) => `for (const x of [1, 2])\n${body}`),
      around((body) => `for (const key in { a: 1 }) ${body}`),
      around((body) => `while (n++ % 40 && n < 200)${body}`),
      around((body) => `do ${body} while (n++ % 3 && n < 200);`),
      around((body) => `if (n % 2) ${body} else log.push('else');`),
      around(
        (body) => `void (() => { up: for (let j = 0; j < 20; j++) { if (j) continue up; ${body} } })();`,
      ),
      fc.tuple(tie('statement'), tie('statement')).map(([a, b]) => `{${a}${b}}`),
    ),
  };
});

test('guarded loops do what they did, on the same lines', () => {
  const run = (code) =>
    runInNewContext(`let n = 1; const log = []; ${code}; log.join()`, { Cull: { guardLoop: () => 0 } });
  fc.assert(
    fc.property(statement, (source) => {
      const guarded = compile(source, { guardLoops: true });
      expect(run(guarded)).toBe(run(source));
      expect(guarded.split('\n')).toHaveLength(source.split('\n').length);
    }),
  );
});

test('imports of every form become the frame’s globals, and leave the lines where they were', async () => {
  const source = `import {
      dot as product, type Point,
    } from 'p5.cull';
    import * as models from 'p5.cull/models';
    import P5 from 'p5';
    import 'p5/global';
    import palette, { size } from './_helper.js';
    export const line: number = Number(/:(\\d+)/.exec(new Error().stack.split('\\n')[1])![1]);
    export default { unused: true };
    await 0;
    done([product, models.dot, P5, palette, size, line]);`;
  const Cull = { dot: 'dot', modules: { './_helper.js': { default: 'red', size: 3 } } };
  const code = compile(source, { typescript: true, modules: ['./_helper.js'] });
  const result = await new Promise((done) => runInNewContext(code, { Cull, p5: 'p5', done }));
  expect(result).toEqual(['dot', 'dot', 'p5', 'red', 3, 8]);
});

test('a classic script is left as it is', () => {
  const source = 'total = 010;\nfunction setup() { with (Math) total += PI; }';
  expect(compile(source)).toBe(source);
});

test('a link gives back any state and source', async () => {
  const text = fc.string({ unit: 'grapheme' });
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0);
  const state = fc.record({
    params: fc.dictionary(fc.stringMatching(/^[a-z]\w*$/), text, { noNullPrototype: true }),
    frame: fc.nat(),
    paused: fc.boolean(),
    seed: fc.integer(),
    cull: fc.constantFrom('none', 'manual', 'static', 'builtin', 'auto'),
    camera: fc.array(number, { minLength: 6, maxLength: 9 }),
  });
  await fc.assert(
    fc.asyncProperty(state, text, fc.boolean(), async (state, source, typescript) => {
      const fragment = writeLink(state, await sourceFields(source, typescript));
      expect(await readLink(fragment)).toEqual({ state, source, typescript });
    }),
  );
});
