import { connect, filesAllowed, type FrameCalls, type PageCalls, type Remote } from '../channel.js';
import { element } from '../dom.js';
import type { StartOptions } from '../frame/start.js';
import { fetchFile, fetchScript } from './fetch-files.js';
import {
  codeOf,
  importsOf,
  isEdited,
  mayUseFolder,
  librariesOf,
  sketchDocument,
  startScript,
  type Program,
} from './sketch-document.js';

export interface SketchFrame {
  iframe: HTMLIFrameElement;
  sketch: Remote<FrameCalls>;
  /** Its calls reject from then on. */
  close(): void;
}

export type Listener = Partial<Omit<PageCalls, 'asset' | 'heldFiles'>>;

// No address is allowed at all, so the frame cannot even send a request to the dev server.
const sandboxPolicy = "default-src 'unsafe-inline' 'unsafe-eval' data: blob:";

/**
 * Runs a sketch in a new frame inside `parent`. A file of the site runs as the page's equal. Anything else gets
 * an origin of its own, no network, and of the site's files only the demo models and those that its file names.
 */
export async function openFrame(
  parent: HTMLElement,
  program: Program,
  options: Pick<StartOptions, 'state' | 'thumbnail'>,
  listener: Listener,
  sandboxed = isEdited(program),
): Promise<SketchFrame> {
  const { file } = program;
  const code = codeOf(program, sandboxed);
  const libraries = await Promise.all(
    librariesOf(program).map(async (src) => (sandboxed ? { text: await fetchScript(src) } : { src })),
  );
  const start = startScript({
    ...options,
    imports: await importsOf(program),
    code,
    studio: !sandboxed ? 'trusted' : program.consent ? 'shared' : 'sandboxed',
  });
  const iframe = element('iframe', { title: file.title });
  if (sandboxed)
    iframe.sandbox.add(
      'allow-scripts',
      'allow-pointer-lock',
      ...(options.thumbnail ? [] : ['allow-downloads']),
    );
  iframe.srcdoc = sketchDocument(file.title, [...libraries, start], sandboxed ? sandboxPolicy : undefined);
  parent.append(iframe);
  // The page's policy stops the request, but the sketch is gone by then.
  const left = () => listener.failed?.({ message: 'The sketch tried to leave for another page.' });
  if (sandboxed) iframe.onload = () => (iframe.onload = left);

  async function asset(path: string): Promise<Blob | undefined> {
    const allowed =
      file.demos.includes(path) || (file.assets.includes(path) && (await mayUseFolder(program)));
    return allowed ? (await fetchFile(path)).blob() : undefined;
  }
  async function heldFiles(): Promise<void> {
    if (await program.consent?.forBroughtFiles()) iframe.contentWindow?.postMessage(filesAllowed, '*');
  }
  const sketch = connect<Listener & Pick<PageCalls, 'asset' | 'heldFiles'>, FrameCalls>(
    iframe.contentWindow!,
    {
      ...listener,
      asset,
      heldFiles,
    },
  );
  return {
    iframe,
    sketch,
    close() {
      sketch.$close(new Error('The sketch was started again.'));
      iframe.remove();
    },
  };
}
