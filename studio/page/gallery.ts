// index.html: the sketches in their groups, and this browser's drafts.
import type { Card } from '../catalogue.js';
import { element, hasWebGL, messageOf, noWebGL } from '../dom.js';
import { groups, type Group } from '../groups.js';
import { deleteDraft, draftAddress, readDrafts } from './drafts.js';
import { fetchCatalogue, watchChanges } from './fetch-files.js';
import { Thumbnails } from './thumbnails.js';

const headings: Record<Group, [title: string, lead: string]> = {
  yours: ['Your sketches', 'Every file in the sketches folder.'],
  hack: [
    'The hack',
    'One dot product tells whether a face is turned away. Here it is at work, from one triangle to half a million.',
  ],
  lessons: ['Lessons', 'Small pieces to take in hand, one idea each.'],
  art: ['Art', 'Facing as a material. Shuffle the seed, remix the source, print or plot the result.'],
  tools: ['Tools', 'For looking at your own models, and at the clock.'],
};

void showGallery();

async function showGallery(): Promise<void> {
  const notice = document.getElementById('notice')!;
  const webGL = hasWebGL();
  if (!webGL) notice.textContent = noWebGL;
  showDrafts();
  // Also on coming back to a page that the browser has kept.
  addEventListener('pageshow', showDrafts);

  const thumbnails = new Thumbnails();
  // Kept across live updates, so that only a sketch that changed is drawn again.
  const plates = new Map<string, HTMLElement>();
  function plateOf(card: Card): HTMLElement {
    const key = card.name + card.hash;
    if (!plates.has(key)) plates.set(key, plate(card, thumbnails, webGL));
    return plates.get(key)!;
  }
  let shown = '';
  async function update(): Promise<boolean> {
    const { cards, live } = await fetchCatalogue();
    if (shown !== (shown = JSON.stringify(cards))) showCards(cards, plateOf);
    return live;
  }
  try {
    if (await update()) watchChanges(undefined, update);
  } catch (error) {
    notice.textContent = `The list of sketches did not load. ${messageOf(error)}`;
  }
}

function showCards(cards: Card[], plateOf: (card: Card) => HTMLElement): void {
  const sections = groups.flatMap((group) => {
    const members = cards.filter((card) => card.group === group);
    const [title, lead] = headings[group];
    const header = element('header', {}, element('h2', {}, title), element('p', {}, lead));
    return members.length > 0
      ? element(
          'section',
          { id: group, className: 'group' },
          header,
          element('ul', { className: 'plates' }, ...members.map(plateOf)),
        )
      : [];
  });
  document.getElementById('gallery')!.replaceChildren(...sections);
}

function plate(card: Card, thumbnails: Thumbnails, webGL: boolean): HTMLElement {
  const picture = element('div', { className: 'picture' });
  const href = card.page ?? `sketch.html?sketch=${encodeURIComponent(card.name)}`;
  const [firstSentence] = card.description.split(/(?<=[^.]{2}[.?!])\s/);
  const item = element(
    'li',
    {},
    element('a', { href }, picture, element('h3', {}, card.title)),
    element('p', {}, firstSentence),
  );
  thumbnails.of(card, picture).then(
    (blob) => {
      const image = element('img', { src: URL.createObjectURL(blob), alt: `A frame of ${card.title}` });
      image.onload = () => URL.revokeObjectURL(image.src);
      picture.append(image);
    },
    () => picture.append(element('span', {}, webGL ? 'No preview. Open it to see why.' : 'Needs WebGL')),
  );
  return item;
}

function showDrafts(): void {
  const items = readDrafts().map(([id, draft]) => {
    const saved = new Date(draft.saved).toLocaleString(undefined, {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    const remove = element('button', { ariaLabel: `Delete the draft ${draft.title}` }, 'Delete');
    remove.onclick = () => {
      if (confirm(`Delete the draft “${draft.title}” for good?`)) deleteDraft(id);
      showDrafts();
    };
    return element(
      'li',
      {},
      element('a', { href: draftAddress(id, draft) }, draft.title),
      element('time', {}, saved),
      remove,
    );
  });
  const section = document.getElementById('drafts')!;
  section.hidden = items.length === 0;
  section.querySelector('ul')!.replaceChildren(...items);
}
