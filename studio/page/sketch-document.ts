// The HTML that a sketch runs in: the same for the studio's frame and for the exports.
import type { SketchFile } from '../catalogue.js';
import type { StartOptions } from '../frame/start.js';
import { compile } from './compile.js';
import type { Consent } from './consent.js';

export type Script = { src: string } | { text: string };

/** A sketch's file, with the source that is to run in its place. */
export interface Program {
  file: SketchFile;
  source: string;
  /** Set where the source may be someone else's: it came from a link. */
  consent?: Consent;
}

/** Whether this code may have the files and imports of its sketch. On the dev server, they are the user's own. */
export async function mayUseFolder(program: Program): Promise<boolean> {
  const { assets, demos, modules, live } = program.file;
  if (!program.consent || !live || !isEdited(program)) return true;
  return program.consent.forFolder([...assets.filter((path) => !demos.includes(path)), ...modules]);
}

/** The script with the sketch's imports, for code that has one of them and may. */
export async function importsOf(program: Program): Promise<string> {
  const { imports, modules } = program.file;
  if (isEdited(program) && !modules.some((name) => program.source.includes(name))) return '';
  if (await mayUseFolder(program)) return imports;
  throw new Error(`This code was not given ${modules.join(', ')}. Reload the page to be asked again.`);
}

export function isEdited({ file, source }: Program): boolean {
  return source !== file.source;
}

export function codeOf({ file, source }: Program, guardLoops = false): string {
  return compile(source, { modules: file.modules, typescript: file.file.endsWith('ts'), guardLoops });
}

/** The site's paths of the library and of p5, in loading order. Only p5 1 has `preload`. */
export function librariesOf({ source }: Program): string[] {
  const preloads = /^[^/\n]*(\bfunction\s+preload\b|\.preload\s*=)/m.test(source);
  return ['studio/runtime.js', preloads ? 'studio/p5-1.min.js' : 'studio/p5.min.js'];
}

export function startScript(options: StartOptions): Script {
  return { text: `Cull.start(${JSON.stringify(options)});` };
}

export function sketchDocument(title: string, scripts: Script[], policy?: string): string {
  const tags = scripts.map((script) =>
    'src' in script
      ? `<script src="${script.src}"></script>`
      : // These would end the element. In JavaScript they can only stand in strings, patterns and comments.
        `<script>${script.text.replace(/<(?=\/script|!--)/gi, '\\x3C')}</script>`,
  );
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<head>',
    '<meta charset="utf-8">',
    ...(policy ? [`<meta http-equiv="Content-Security-Policy" content="${policy}">`] : []),
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${title.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</title>`,
    '</head>',
    '<body>',
    ...tags,
    '</body>',
    '</html>\n',
  ].join('\n');
}
