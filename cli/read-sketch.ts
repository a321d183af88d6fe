import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { parse, type Expression, type Node, type Program } from 'acorn';
import { simple as walk } from 'acorn-walk';
import { buildSync, transformSync, type BuildFailure, type Loader } from 'esbuild';
import {
  groups,
  mentionsIn,
  providedModule,
  type Card,
  type Mentions,
  type SketchFile,
} from '../studio/catalogue.js';
import { referencesOf } from './references.js';

type Heading = Omit<Card, 'hash'>;

export interface ReadSketch
  extends Heading, Pick<SketchFile, 'file' | 'source' | 'imports' | 'modules' | 'buildError'> {
  /** The files that it was read from. */
  inputs: string[];
  /** Of the sketch and of its helpers, but not of npm packages, whose strings name none of the user's files. */
  mentions: Mentions;
}

/** All that can be known of a sketch without running it. A broken one gets a `buildError`. */
export function readSketch(name: string, path: string): ReadSketch {
  const file = basename(path);
  const source = new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, '\n');
  const comment = /^(?:\s*\/\/(?!\/).*)+/
    .exec(source)?.[0]
    .replace(/\s*\/\/\s*/g, ' ')
    .trim();
  const sketch: ReadSketch = {
    name,
    title: titleOf(name),
    description: comment ?? '',
    group: 'yours',
    order: 100,
    file,
    source,
    imports: '',
    modules: [],
    inputs: [path],
    mentions: { words: [], paths: [] },
  };
  try {
    const program = parseScript(source, file);
    Object.assign(sketch, headingOf(program));
    sketch.modules = program.body
      .flatMap((node) => (node.type === 'ImportDeclaration' ? [String(node.source.value)] : []))
      .filter((module) => !providedModule.test(module));
    sketch.mentions = mentionsIn(program);
    if (sketch.modules.length > 0) bundleImports(sketch, dirname(path));
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    const at = first?.location;
    const place = at && at.file !== '<stdin>' ? `${at.file}:${at.line}` : file;
    sketch.buildError = `${place}: ${first?.text ?? (error as Error).message}`;
  }
  return sketch;
}

export function titleOf(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[-_]+/g, ' ');
}

function parseScript(source: string, sourcefile = ''): Program {
  // Minifying the syntax joins 'a' + 'b', as a long description is often written.
  const loader = (/\.[cm]?([jt]sx?)$/.exec(sourcefile)?.[1] ?? 'js') as Loader;
  const { code } = transformSync(source, { loader, sourcefile, minifySyntax: true });
  return parse(code, {
    ecmaVersion: 'latest',
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
  });
}

function headingOf(program: Program): Partial<Heading> {
  const heading: Partial<Heading> = {};
  walk(program, {
    CallExpression({ callee, arguments: [first] }) {
      const called = callee.type === 'MemberExpression' ? callee.property : callee;
      const name = called.type === 'Identifier' && called.name;
      const text = literalOf(first);
      if (name === 'describe' && typeof text === 'string') heading.description ??= text;
      if (name !== 'sketch' || first?.type !== 'ObjectExpression') return;
      for (const property of first.properties) {
        if (property.type !== 'Property' || property.key.type !== 'Identifier') continue;
        const key = property.key.name;
        const value = literalOf(property.value);
        if ((key === 'title' || key === 'description' || key === 'page') && typeof value === 'string')
          heading[key] = value;
        if (key === 'order' && typeof value === 'number') heading.order = value;
        if (key === 'group') heading.group = groups.find((group) => group === value) ?? 'yours';
      }
    },
  });
  return heading;
}

function literalOf(node?: Node): unknown {
  const expression = node as Expression | undefined;
  if (expression?.type === 'Literal') return expression.value;
  if (expression?.type === 'TemplateLiteral')
    return expression.quasis.map(({ value }) => value.cooked).join('…');
  return undefined;
}

/** The sketch itself is compiled in the page, where it can be edited. Only what it imports is bundled here. */
function bundleImports(sketch: ReadSketch, folder: string): void {
  const names = sketch.modules.map((module) => JSON.stringify(module));
  const contents = names
    .map((name, i) => `import * as m${i} from ${name}; Cull.modules[${name}] = m${i};`)
    .join('\n');
  const { outputFiles, metafile } = buildSync({
    stdin: { contents, resolveDir: folder },
    absWorkingDir: folder,
    bundle: true,
    external: ['p5', 'p5.cull'],
    loader: { '.glsl': 'text', '.vert': 'text', '.frag': 'text' },
    tsconfigRaw: {},
    logLevel: 'silent',
    metafile: true,
    write: false,
  });
  const own = Object.entries(metafile.inputs).filter(
    ([input]) => !/^<|\(disabled\)|(^|\/)node_modules\//.test(input),
  );
  for (const [input, { imports }] of own) {
    const file = resolve(folder, input);
    // esbuild bundles every file that such an import could mean.
    const computed = imports.find(({ path }) => path.includes('*'));
    if (computed)
      throw new Error(
        `${input} imports ${computed.path}, which would publish all that matches. Import each file by its name.`,
      );
    if (input.endsWith('.json'))
      sketch.mentions.words = sketch.mentions.words.concat(referencesOf(file).words);
    if (!/\.[cm]?[jt]sx?$/.test(input)) continue;
    const { words, paths } = mentionsIn(parseScript(readFileSync(file, 'utf8'), input));
    sketch.mentions = {
      words: [...sketch.mentions.words, ...words],
      paths: [...sketch.mentions.paths, ...paths],
    };
  }
  const [{ text }] = outputFiles;
  sketch.imports = `((require) => {\n${text}})((name) => (name.startsWith('p5.cull') ? Cull : p5));\n`;
  sketch.inputs.push(...Object.keys(metafile.inputs).map((input) => resolve(folder, input)));
}
