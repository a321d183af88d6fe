// Thumbnails are drawn by the sketches themselves: one at a time, when they come into view, once a version.
import type { Card, SketchFile } from '../catalogue.js';
import { element } from '../dom.js';
import { freshState, type Info, type Problem } from '../state.js';
import { encode } from './export-pictures.js';
import { fetchSketch } from './fetch-files.js';
import type { SketchFrame } from './sketch-frame.js';

const timeoutMs = 40_000;

export class Thumbnails {
  /** Holds the frames that draw them, out of sight. */
  readonly #offscreen = document.body.appendChild(element('div', { className: 'workshop', inert: true }));
  /** There is none on a page that is served without https. */
  readonly #cache = globalThis.caches?.open('p5.cull thumbnails').catch(() => undefined);
  readonly #waiting = new Map<Element, { near: boolean; start: () => void }>();
  readonly #observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries)
        Object.assign(this.#waiting.get(target) ?? {}, { near: isIntersecting });
      this.#startNext();
    },
    { rootMargin: '200px' },
  );
  #busy = false;

  /** The card's picture, drawn once `place` is near the screen unless it is kept from before. */
  async of(card: Card, place: HTMLElement): Promise<Blob> {
    const key = `studio/thumbnails/${encodeURIComponent(card.name)}`;
    const cache = await this.#cache;
    const kept = await cache?.match(key);
    if (kept?.headers.get('etag') === card.hash) return kept.blob();

    this.#observer.observe(place);
    await new Promise<void>((start) => this.#waiting.set(place, { near: false, start }));
    const picture = await drawCard(card, this.#offscreen).finally(() => {
      this.#busy = false;
      this.#startNext();
    });
    const headers = { etag: card.hash, 'content-type': picture.type };
    void cache?.put(key, new Response(picture, { headers })).catch(() => {});
    return picture;
  }

  /** Starts on the first place in reading order that is near the screen now. */
  #startNext(): void {
    const place = [...document.querySelectorAll('.picture')].find((place) => this.#waiting.get(place)?.near);
    if (this.#busy || !place) return;
    this.#busy = true;
    this.#waiting.get(place)!.start();
    this.#waiting.delete(place);
    this.#observer.unobserve(place);
  }
}

async function drawCard(card: Card, parent: HTMLElement): Promise<Blob> {
  const file = await fetchSketch(card.name);
  if (!file || file.buildError) throw new Error(file?.buildError);
  // In the sandbox a sketch runs off the gallery's thread and cannot hang in a loop. One that needs
  // storage or the network gets a second try outside it.
  return draw(file, parent, true).catch((problem: Problem) => {
    if (/loop ran|too long/.test(problem.message)) throw problem;
    return draw(file, parent, false);
  });
}

async function draw(file: SketchFile, parent: HTMLElement, sandboxed: boolean): Promise<Blob> {
  const { openFrame } = await import('./sketch-frame.js');
  let opening: Promise<SketchFrame> | undefined;
  let timer: number | undefined;
  try {
    return await new Promise<Blob>((resolve, reject) => {
      timer = window.setTimeout(reject, timeoutMs, new Error('It took too long.'));
      async function drawn({ poster }: Info): Promise<Blob> {
        const { sketch } = await opening!;
        await sketch.hold();
        return encode(await sketch.picture(poster), 'image/webp');
      }
      const options = { state: { ...freshState(), paused: true }, thumbnail: 1 };
      const listener = {
        drawn: (info: Info) => drawn(info).then(resolve, reject),
        failed: (problem: Problem) => problem.passing || reject(problem),
      };
      (opening = openFrame(parent, { file, source: file.source }, options, listener, sandboxed)).catch(
        reject,
      );
    });
  } finally {
    clearTimeout(timer);
    (await opening)?.close();
  }
}
