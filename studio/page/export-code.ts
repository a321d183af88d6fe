import { strToU8, zipSync, type Zippable } from 'fflate';
import type { State } from '../state.js';
import type { Exported } from './exported.js';
import { fetchFile, fetchScript } from './fetch-files.js';
import { codeOf, librariesOf, sketchDocument, startScript, type Program } from './sketch-document.js';

/** One page with p5, the library, the sketch and its files inside. */
export async function exportHtml(program: Program, state: State, fetched: string[]): Promise<Exported> {
  const { imports, title } = program.file;
  const libraries = await Promise.all(
    librariesOf(program).map(async (path) => ({ text: await fetchScript(path) })),
  );
  const files: Record<string, string> = {};
  for (const [path, blob] of await assetsOf(program, fetched)) files[path] = await dataUrl(blob);
  const start = startScript({ state: playing(state), files, imports, code: codeOf(program) });
  return ['html', sketchDocument(title, [...libraries, start])];
}

/** A project as the p5 web editor has them: index.html, sketch.js, the libraries and the sketch's files. */
export async function exportZip(program: Program, state: State, fetched: string[]): Promise<Exported> {
  const { imports, title } = program.file;
  const [library, p5] = await Promise.all(librariesOf(program).map(fetchScript));
  const own = { ...(imports && { 'imports.js': imports }), 'sketch.js': codeOf(program) };
  const libraries = { 'p5.cull.js': library, 'p5.js': p5 };
  const tags = (scripts: object) => Object.keys(scripts).map((src) => ({ src }));
  const page = sketchDocument(title, [
    ...tags(libraries),
    startScript({ state: playing(state) }),
    ...tags(own),
  ]);

  const zip: Zippable = {};
  for (const [path, blob] of await assetsOf(program, fetched))
    zip[path] = new Uint8Array(await blob.arrayBuffer());
  for (const [path, text] of Object.entries({ 'index.html': page, ...libraries, ...own }))
    zip[path] = strToU8(text);
  return ['zip', zipSync(zip)];
}

/** An export has no Play button, so it is never paused. It starts at the frame on show. */
function playing(state: State): State {
  return { ...state, paused: false };
}

/** What the sketch names, and what it fetched, as far as it was allowed to. */
async function assetsOf(program: Program, fetched: string[]): Promise<[string, Blob][]> {
  const { assets, demos, source } = program.file;
  const allowed = fetched.filter((path) => program.source === source || demos.includes(path));
  const found = await Promise.allSettled(
    [...new Set([...assets, ...allowed])].map(async (path): Promise<[string, Blob]> => [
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
