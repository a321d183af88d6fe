// Turns a sketch's source into a classic script that has every statement on the line where it was written.
import { parse, type ImportDeclaration, type Node, type Program, type WhileStatement } from 'acorn';
import { ancestor as walk } from 'acorn-walk';
import { transform } from 'sucrase';
import { providedModule } from '../catalogue.js';
import type { Problem } from '../state.js';

export interface CompileOptions {
  /** The imports that were bundled with the sketch. */
  modules?: string[];
  typescript?: boolean;
  guardLoops?: boolean;
}

/** Replaces the text from `start` to `end`. */
type Edit = [start: number, end: number, text: string];

/** The functions that p5 looks for on the window. */
const p5Callback = /^(preload|setup|draw|doubleClicked|windowResized|(mouse|touch|key|device)[A-Z]\w+)$/;

/** Throws a `Problem` for source that cannot run. */
export function compile(
  source: string,
  { modules = [], typescript, guardLoops }: CompileOptions = {},
): string {
  const { code, program } = read(source, typescript);
  const edits = guardLoops ? loopGuards(program) : [];
  const isModule = program.sourceType === 'module';
  if (isModule) edits.push(...moduleEdits(program, modules));

  let result = '';
  let at = 0;
  for (const [start, end, text] of edits.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    result += code.slice(at, start) + text + code.slice(start, end).replace(/[^\n]/g, '');
    at = end;
  }
  result += code.slice(at);
  return isModule ? `(async () => { 'use strict'; ${result}\n${exposeCallbacks(program)}})();\n` : result;
}

function read(source: string, typescript = false): { code: string; program: Program } {
  try {
    const code = typescript
      ? transform(source, { transforms: ['typescript'], disableESTransforms: true }).code
      : source;
    const parseAs = (sourceType: 'script' | 'module') =>
      parse(code, { ecmaVersion: 'latest', locations: true, sourceType });
    try {
      return { code, program: parseAs('script') };
    } catch (asScript) {
      try {
        return { code, program: parseAs('module') };
      } catch (asModule) {
        // The reading that got further is the one that the author meant.
        const [script, module] = [asScript, asModule] as { pos: number }[];
        throw module.pos >= script.pos ? asModule : asScript;
      }
    }
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    throw { message: message.replace(/ \(\d+:\d+\)$/, ''), line: loc?.line } satisfies Problem;
  }
}

function moduleEdits(program: Program, modules: string[]): Edit[] {
  const edits: Edit[] = [];
  for (const node of program.body) {
    if (node.type === 'ImportDeclaration') edits.push([node.start, node.end, importAsConst(node, modules)]);
    else if (node.type.startsWith('Export')) {
      const kept = 'declaration' in node ? node.declaration : undefined;
      edits.push([
        node.start,
        kept?.start ?? node.end,
        !kept || ('id' in kept ? kept.id : 'kind' in kept) ? '' : 'const _default = ',
      ]);
    }
  }
  walk(program, {
    MetaProperty({ start, end, meta }) {
      if (meta.name === 'import') edits.push([start, end, 'Object({ url: document.baseURI })']);
    },
  });
  return edits;
}

function importAsConst({ source, specifiers, loc }: ImportDeclaration, modules: string[]): string {
  const name = String(source.value);
  const provided = providedModule.test(name);
  if (!provided && !modules.includes(name)) {
    const message = `Cannot import "${name}" here. There are p5, p5.cull and what the sketch's file imports.`;
    throw { message, line: loc?.start.line } satisfies Problem;
  }
  const module = !provided
    ? `Cull.modules[${JSON.stringify(name)}]`
    : name.startsWith('p5.cull')
      ? 'Cull'
      : 'p5';
  const members: string[] = [];
  const bindings: string[] = [];
  for (const specifier of specifiers) {
    const local = specifier.local.name;
    if (specifier.type === 'ImportSpecifier') {
      const { imported } = specifier;
      const key = imported.type === 'Identifier' ? imported.name : imported.raw;
      members.push(key === local ? local : `${key}: ${local}`);
    } else if (specifier.type === 'ImportDefaultSpecifier' && !provided) members.push(`default: ${local}`);
    else if (local !== module) bindings.push(`${local} = ${module}`);
  }
  if (members.length > 0) bindings.push(`{ ${members.join(', ')} } = ${module}`);
  return bindings.length > 0 ? `const ${bindings.join(', ')};` : '';
}

/** A module's functions are not global, but a global-mode sketch with an import in it should still run. */
function exposeCallbacks(program: Program): string {
  const names = program.body
    .map((node) => (node.type === 'ExportNamedDeclaration' ? node.declaration : node))
    .flatMap((node) =>
      node?.type === 'FunctionDeclaration' && p5Callback.test(node.id.name) ? node.id.name : [],
    );
  if (!names.includes('setup') && !names.includes('draw')) return '';
  // After a top-level await, p5 has looked for them already.
  return `Object.assign(window, { ${names.join(', ')} });\nif (document.readyState === 'complete' && !p5.instance) new p5();\n`;
}

function loopGuards(program: Program): Edit[] {
  const edits: Edit[] = [];
  function guard(loop: Node & Pick<WhileStatement, 'body'>, _: unknown, ancestors: Node[]): void {
    // A label has to stay directly before its loop.
    let outer = ancestors.length - 1;
    while (ancestors[outer - 1].type === 'LabeledStatement') outer--;
    const { start } = ancestors[outer];
    const { body, end } = loop;
    edits.push(
      [start, start, '{ let __turns = 0, __since = 0; '],
      [body.start, body.start, '{ if (++__turns % 16 === 0) __since = Cull.guardLoop(__since); '],
      [body.end, body.end, '}'],
      [end, end, '}'],
    );
  }
  walk(program, {
    ForStatement: guard,
    ForInStatement: guard,
    ForOfStatement: guard,
    WhileStatement: guard,
    DoWhileStatement: guard,
  });
  // Where two edits meet, blocks close before others open, and the outer loop (visited last) opens first.
  const closing = edits.filter(([, , text]) => text === '}');
  return [...closing, ...edits.filter(([, , text]) => text !== '}').reverse()];
}
