// The site's files, as the pages read them.
import type { Catalogue, SketchFile } from '../catalogue.js';

export async function fetchCatalogue(): Promise<Catalogue> {
  return (await fetchFile('studio/sketches.json')).json();
}

export async function fetchSketch(name: string): Promise<SketchFile | undefined> {
  const response = await fetch(`studio/sketches/${encodeURIComponent(name)}.json`, { cache: 'no-cache' });
  // Some hosts answer for a missing file with their index page.
  return response.ok ? response.json().catch(() => undefined) : undefined;
}

export async function fetchFile(path: string): Promise<Response> {
  const response = await fetch(path.split('/').map(encodeURIComponent).join('/'), { cache: 'no-cache' });
  if (!response.ok) throw new Error(`The site has no file ${path}.`);
  return response;
}

export async function fetchScript(path: string): Promise<string> {
  return (await fetchFile(path)).text();
}

/** Calls back when the dev server has another version of this sketch, or without a name, of any. */
export function watchChanges(name: string | undefined, onChange: () => unknown): void {
  let studio: string | undefined;
  let events: EventSource | undefined;
  // A browser opens six connections to a server, so tabs in the background give theirs up.
  function follow(): void {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(
      `studio/changes${name === undefined ? '' : `?sketch=${encodeURIComponent(name)}`}`,
    );
    events.onmessage = ({ data }) => {
      const now = JSON.parse(data).studio;
      if (now === (studio ??= now)) onChange();
      else location.reload();
    };
  }
  document.addEventListener('visibilitychange', follow);
  follow();
}
