import { parse } from 'acorn';
import { strToU8, zipSync, type Zippable } from 'fflate';
import { isNamed, mentionsIn, namedBy } from '../mentions.js';
import type { State } from '../state.js';
import { abridged } from './consent.js';
import type { Exported } from './exported.js';
import { fetchFile, fetchScript } from './fetch-files.js';
import {
  codeOf,
  importsOf,
  isEdited,
  librariesOf,
  mayUseFolder,
  sketchDocument,
  startScript,
  type Program,
} from './sketch-document.js';

/** One page with p5, the library, the sketch and its files inside. */
export async function exportHtml(program: Program, state: State, fetched: string[]): Promise<Exported> {
  const { title } = program.file;
  const [imports, assets] = [await importsOf(program), await assetsOf(program, fetched)];
  const libraries = await Promise.all(
    librariesOf(program).map(async (path) => ({ text: await fetchScript(path) })),
  );
  const files: Record<string, string> = {};
  for (const [path, blob] of assets) files[path] = await dataUrl(blob);
  const start = startScript({ state: playing(state), files, imports, code: codeOf(program) });
  return ['html', sketchDocument(title, [...libraries, start]), remark(program, assets)];
}

/** A project as the p5 web editor has them: index.html, sketch.js, the libraries and the sketch's files. */
export async function exportZip(program: Program, state: State, fetched: string[]): Promise<Exported> {
  const { title } = program.file;
  const [imports, assets] = [await importsOf(program), await assetsOf(program, fetched)];
  const [library, p5] = await Promise.all(librariesOf(program).map(fetchScript));
  const own = { ...(imports && { 'imports.js': imports }), 'sketch.js': codeOf(program) };
  // Not the script tag's p5.cull.js: this one plays `sketch()` too, and loads before p5.
  const libraries = { 'p5.cull-studio.js': library, 'p5.js': p5 };
  const tags = (scripts: object) => Object.keys(scripts).map((src) => ({ src }));
  const page = sketchDocument(title, [
    ...tags(libraries),
    startScript({ state: playing(state) }),
    ...tags(own),
  ]);

  const zip: Zippable = {};
  for (const [path, blob] of assets) zip[path] = new Uint8Array(await blob.arrayBuffer());
  for (const [path, text] of Object.entries({ 'index.html': page, ...libraries, ...own }))
    zip[path] = strToU8(text);
  return ['zip', zipSync(zip), remark(program, assets)];
}

/** An export has no Play button, so it is never paused. It starts at the frame on show. */
function playing(state: State): State {
  return { ...state, paused: false };
}

/** What the user should know before passing the export on, or opening it. */
function remark({ consent }: Program, assets: [string, Blob][]): string {
  const files = assets.length > 0 ? `It holds ${abridged(assets.map(([path]) => path)).join(', ')}. ` : '';
  return files + (consent ? 'Its code may come from a link, and there it runs without a sandbox.' : '');
}

/** Edited code gets no more than it could load in its frame, and of that only what it still names or has loaded. */
async function pathsOfEdited(program: Program, fetched: string[]): Promise<string[]> {
  const { assets, demos, needs } = program.file;
  const script = `${await importsOf(program)}\n${codeOf(program)}`;
  const named = namedBy(mentionsIn(parse(script, { ecmaVersion: 'latest' })));
  const paths = new Set(
    [...assets, ...demos].filter((path) => fetched.includes(path) || isNamed(path, named)),
  );
  for (const path of paths)
    if (Object.hasOwn(needs, path)) needs[path].forEach((needed) => paths.add(needed));
  const shipped = [...paths].filter((path) => demos.includes(path));
  return shipped.length < paths.size && (await mayUseFolder(program)) ? [...paths] : shipped;
}

/** What the sketch names, and what it has loaded. */
async function assetsOf(program: Program, fetched: string[]): Promise<[string, Blob][]> {
  const paths = isEdited(program)
    ? await pathsOfEdited(program, fetched)
    : [...program.file.assets, ...fetched];
  const found = await Promise.allSettled(
    [...new Set(paths)].map(async (path): Promise<[string, Blob]> => [
      path,
      await (await fetchFile(path)).blob(),
    ]),
  );
  return found.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
}
