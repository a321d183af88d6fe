// Which files a sketch's code names. The site builder and the exports take these, and no others.
import type { AnyNode, CallExpression, Program } from 'acorn';
import { ancestor, full } from 'acorn-walk';

/** What is known of a string before the code runs: fixed texts, and gaps for a counter or for anything. */
type Template = (string | { gap: 'number' | 'any' })[];

export interface Mentions {
  /** Every string that the code spells out. These are what a gap may stand for, besides numbers. */
  words: string[];
  /** The strings that may be paths. One that ends in a slash, and has no gap, is a folder's. */
  paths: Template[];
}

/** Paths from the sketch's folder. */
export interface Named {
  files: string[];
  folders: string[];
  patterns: RegExp[];
}

const readsFile = /^(load[A-Z]\w*|fetch|create(Img|Video|Audio)|httpGet)$/;
/** The strings in these calls name what is written or said, not what is read. */
const readsNoFile = /^(save\w*|download|createWriter|describe\w*|text|report|print|log|warn|error)$/;
/** Each `a ? b : c` in a string doubles its templates. */
const maxTemplates = 64;

export function mentionsIn(program: Program): Mentions {
  const values = initialValues(program);
  const mentions: Mentions = { words: [], paths: [] };
  /** In `dir + i + '.png'`, neither `dir` nor `'.png'` names anything by itself. */
  const pieces = new Set<AnyNode>();
  const found = new Map<AnyNode, Template[]>();

  function templatesOf(node: AnyNode, inside: AnyNode[] = []): Template[] {
    const within = (child: AnyNode) => templatesOf(child, [...inside, node]);
    if (inside.some((outer) => piecesOf(outer))) pieces.add(node);
    if (node.type === 'Literal' && typeof node.value === 'string') return [[node.value]];
    if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(within);
    if (node.type === 'Identifier') {
      const { value, assigned } = values.get(node.name) ?? {};
      if (value?.type === 'Literal' && typeof value.value === 'number') return [[{ gap: 'number' }]];
      if (value && !assigned && !inside.includes(value)) return within(value);
    }
    let templates: Template[] = [[]];
    for (const piece of piecesOf(node) ?? []) {
      const tails = typeof piece === 'string' ? [[piece]] : within(piece);
      templates = templates.flatMap((head) => tails.map((tail) => [...head, ...tail])).slice(0, maxTemplates);
    }
    return templates[0].length > 0 ? templates : [[{ gap: 'any' }]];
  }

  ancestor(program, { Expression: visit } as object);
  function visit(node: AnyNode, _: unknown, ancestors: AnyNode[]): void {
    const parent = ancestors.at(-2)!;
    if (/^(Import|Export(All|Named))/.test(parent.type)) return;
    const call = ancestors.findLast((outer): outer is CallExpression => outer !== node && 'callee' in outer);
    const isArgument = call === parent && call.arguments.includes(node as never);
    const user = ancestors.findLast((outer) => outer !== node && !piecesOf(outer));
    if (call && user === call && readsNoFile.test(nameOf(call.callee))) return;
    mentions.words.push(...wordsOf(node));

    const isRead = isArgument && call.arguments[0] === node && readsFile.test(nameOf(call.callee));
    // loadMesh() takes these folders without a slash too.
    const option = parent.type === 'Property' && nameOf(parent.key);
    const isFolder =
      option === 'library' || (option === 'folder' && call && nameOf(call.callee) === 'loadMesh');
    if (!isRead && !isFolder && node.type !== 'Literal' && !piecesOf(node)) return;
    // A string inside a longer one is read with it.
    if (piecesOf(parent)?.includes(node)) return;
    const templates = templatesOf(node).map(joined);
    if (isRead || isFolder) mentions.paths.push(...templates);
    if (isFolder) mentions.paths.push(...templates.map((template) => joined([...template, '/'])));
    found.set(node, templates.filter(looksLikePath));
  }
  for (const [node, templates] of found) if (!pieces.has(node)) mentions.paths.push(...templates);
  return mentions;
}

/**
 * A gap stands for a number or for one of the words, and not for any text at all: `tile${i}.png` names tile7.png
 * but not tiles-private.png, and `${name}.png` does not name every picture.
 */
export function namedBy({ words, paths }: Mentions): Named {
  const named: Named = { files: [], folders: [], patterns: [] };
  const short = [...new Set(words)].filter((word) => word.length > 0 && word.length < 256);
  const gaps = { number: '-?\\d+', any: `(?:${['-?\\d+', ...short.map(escape)].join('|')})` };
  for (const template of paths.map(withoutQuery)) {
    const [first] = template;
    if (typeof first === 'string' && template.length === 1) {
      const path = plainPath(first);
      named[path.endsWith('/') ? 'folders' : 'files'].push(path);
    } else if (template.length === 1) {
      // A word alone, such as 'notes', is more likely a label than a file without an ending.
      named.files.push(...short.filter((word) => looksLikePath([word])).map(plainPath));
    } else {
      const parts = template.map((part, i) => {
        if (typeof part === 'string') return escape(i === 0 ? plainPath(part) : part);
        // What comes first may be the site's own address.
        return gaps[part.gap] + (i === 0 && part.gap === 'any' ? '?' : '');
      });
      named.patterns.push(new RegExp(`^${parts.join('')}$`));
    }
  }
  named.folders = named.folders.filter((folder) => !/^[./]*$/.test(folder));
  return named;
}

export function isNamed(path: string, { files, folders, patterns }: Named): boolean {
  return (
    files.includes(path) ||
    folders.some((folder) => path.startsWith(folder)) ||
    patterns.some((pattern) => pattern.test(path))
  );
}

/** What each variable starts as. A name that is declared with two values has none. */
function initialValues(program: Program): Map<string, { value?: AnyNode | null; assigned?: boolean }> {
  const values = new Map<string, { value?: AnyNode | null; assigned?: boolean }>();
  const rawOf = (node?: AnyNode | null) =>
    node?.type === 'Literal' && (typeof node.value === 'number' || node.raw);
  function declare(name: string, value?: AnyNode | null): void {
    const old = values.get(name) ?? {};
    const agrees = !('value' in old) || (rawOf(value) && rawOf(value) === rawOf(old.value));
    values.set(name, { ...old, value: agrees ? (old.value ?? value) : undefined });
  }
  full(program, (node) => {
    if (node.type === 'VariableDeclarator') declare(nameOf(node.id), node.init);
    else if ('params' in node) for (const param of node.params) declare(nameOf(param));
    else if (node.type === 'AssignmentExpression' && node.left.type === 'Identifier')
      values.set(node.left.name, { ...values.get(node.left.name), assigned: true });
  });
  return values;
}

/** The parts of a template, a sum or a `[…].join()`. */
function piecesOf(node: AnyNode): (AnyNode | string)[] | undefined {
  if (node.type === 'BinaryExpression' && node.operator === '+') return [node.left, node.right];
  if (node.type === 'TemplateLiteral')
    return node.quasis.flatMap(({ value }, i) => [value.cooked ?? '', ...node.expressions.slice(i, i + 1)]);
  const [list, separator] = methodCall(node, 'join');
  if (list?.type !== 'ArrayExpression' || separator === undefined) return undefined;
  return list.elements.flatMap((item) => [separator, item ?? '']).slice(1);
}

function wordsOf(node: AnyNode): string[] {
  if (node.type === 'Literal') return typeof node.value === 'string' ? [node.value] : [];
  if (node.type === 'TemplateLiteral') return node.expressions.length > 0 ? [] : [node.quasis[0].value.raw];
  if (node.type === 'ObjectExpression')
    return node.properties.flatMap((property) => ('key' in property ? nameOf(property.key) : []));
  const [text, separator] = methodCall(node, 'split');
  return text && separator !== undefined ? wordsOf(text).flatMap((word) => word.split(separator)) : [];
}

/** For `object.method('text')`, the object and the text. */
function methodCall(node: AnyNode, method: string): [AnyNode?, string?] {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return [];
  const [first] = node.arguments;
  return nameOf(node.callee) === method && first?.type === 'Literal'
    ? [node.callee.object, String(first.value)]
    : [];
}

function nameOf(node: AnyNode): string {
  if (node.type === 'MemberExpression') return nameOf(node.property);
  return node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : '';
}

function joined(template: Template): Template {
  const result: Template = [];
  for (const part of template) {
    const last = result.at(-1);
    if (typeof part === 'string' && typeof last === 'string') result[result.length - 1] = last + part;
    else if (part !== '') result.push(part);
  }
  return result;
}

/** Whether it has a slash in it, or a file's ending at its end. */
function looksLikePath(template: Template): boolean {
  const text = withoutQuery(template).map((part) => (typeof part === 'string' ? part : '0'));
  return /\/|\.\w+$/.test(text.join(''));
}

function withoutQuery(template: Template): Template {
  const at = template.findIndex((part) => typeof part === 'string' && /[?#]/.test(part));
  return at < 0 ? template : [...template.slice(0, at), (template[at] as string).split(/[?#]/)[0]];
}

/** As a server reads it: `./my%20pic.png` is `my pic.png`. */
function plainPath(path: string): string {
  const relative = path.replace(/^\.?\//, '');
  try {
    return decodeURIComponent(relative);
  } catch {
    return relative;
  }
}

function escape(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
