// Thumbnails are drawn by the sketches themselves: one at a time, when they come into view, once a version.
import type { Card, SketchFile } from '../catalogue.js';
import { element } from '../dom.js';
import { freshState, type Info, type Problem } from '../state.js';
import { encode } from './export-pictures.js';
import { fetchSketch } from './site.js';
import type { SketchFrame } from './sketch-frame.js';

const timeoutMs = 40_000;
const workshop = document.body.appendChild(element('div', { className: 'workshop', inert: true }));
// There is none on a page that is served without https.
const cache = globalThis.caches?.open('p5.cull thumbnails').catch(() => undefined);
const waiting = new Map<Element, { near: boolean; start: () => void }>();
let busy = false;

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries)
      Object.assign(waiting.get(target) ?? {}, { near: isIntersecting });
    nextTurn();
  },
  { rootMargin: '200px' },
);

/** The card's picture, drawn once `place` is near the screen unless it is kept from before. */
export async function thumbnail(card: Card, place: HTMLElement): Promise<Blob> {
  const key = `studio/thumbnails/${encodeURIComponent(card.name)}`;
  const kept = await (await cache)?.match(key);
  if (kept?.headers.get('etag') === card.hash) return kept.blob();

  await turnOf(place);
  const picture = await drawCard(card).finally(() => {
    busy = false;
    nextTurn();
  });
  void (await cache)
    ?.put(key, new Response(picture, { headers: { etag: card.hash, 'content-type': picture.type } }))
    .catch(() => {});
  return picture;
}

async function drawCard(card: Card): Promise<Blob> {
  const file = await fetchSketch(card.name);
  if (!file || file.buildError) throw new Error(file?.buildError);
  // In the sandbox a sketch runs off the gallery's thread and cannot hang in a loop. One that needs
  // storage or the network gets a second try outside it.
  return draw(file, true).catch((problem: Problem) => {
    if (/loop ran|too long/.test(problem.message)) throw problem;
    return draw(file, false);
  });
}

async function draw(file: SketchFile, sandboxed: boolean): Promise<Blob> {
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
      (opening = openFrame(workshop, { file, source: file.source }, options, listener, sandboxed)).catch(
        reject,
      );
    });
  } finally {
    clearTimeout(timer);
    (await opening)?.close();
  }
}

function turnOf(place: HTMLElement): Promise<void> {
  observer.observe(place);
  return new Promise((start) => waiting.set(place, { near: false, start }));
}

/** Starts on the first place in reading order that is near the screen now. */
function nextTurn(): void {
  const place = [...document.querySelectorAll('.picture')].find((place) => waiting.get(place)?.near);
  if (busy || !place) return;
  busy = true;
  waiting.get(place)!.start();
  waiting.delete(place);
  observer.unobserve(place);
}
