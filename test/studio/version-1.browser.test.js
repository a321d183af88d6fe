import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { compile } from '../../studio/page/compile.ts';
import { readLink } from '../../studio/page/share-link.ts';
import { drawn, picture, readout, sketchFrame, startStudio } from '../support/studio.js';
import { colorAt, patiently } from './sketches.js';

// Never change these files: they stand for what users have stored. The second has a link to each sketch of the
// first release's gallery, and everything that such a sketch could import or load.
const [stored, gallery] = ['version-1', 'version-1-gallery'].map((name) =>
  JSON.parse(readFileSync(new URL(`../fixtures/studio/${name}.json`, import.meta.url), 'utf8')),
);
const sourceOf = (name) =>
  gunzipSync(Buffer.from(gallery.links[name].split('code=')[1], 'base64url')).toString();

let studio;
let page;
// Without our sketches, so that nothing rests on those of today.
beforeAll(async () => (studio = await startStudio({ onlyOwn: true })));
afterEach(() => page?.close());
afterAll(() => studio.close());

async function openDraft(items) {
  page = await studio.visit('icon.svg');
  await page.evaluate((items) => void Object.assign(localStorage, items), items);
  await page.goto(studio.url);
  await page.click('#drafts a');
  await drawn(page);
}
const hasFaces = (count) =>
  expect
    .poll(async () => (await readout(page))['Faces submitted'], patiently)
    .toMatch(new RegExp(`of ${count}$`));

test('a link opens with its settings', async () => {
  page = await studio.visit(stored.link);
  expect(colorAt(await picture(page))).toEqual(stored.color);
  expect(await page.isChecked('[value=static]')).toBe(true);
});

test('a draft opens with its settings', async () => {
  await openDraft(stored.localStorage);
  expect(colorAt(await picture(page))).toEqual(stored.color);
});

test.each(Object.keys(gallery.links))('the link to %s is read and compiles', async (name) => {
  const { source, typescript } = await readLink(gallery.links[name]);
  expect(source).toBe(sourceOf(name));
  expect(compile(source, { typescript })).toMatch(/\bsketch\b.* = Cull;/);
});

test('a link to the viewer runs, and its frame has every import and demo model', async () => {
  const fragment = gallery.links['model-viewer'].replace('&code', '&p.model=Knot&p.floor=false&code');
  page = await studio.visit(`sketch.html?sketch=model-viewer${fragment}`);
  await drawn(page);
  await hasFaces('2,880');
  const frame = await sketchFrame(page);
  for (const [entry, names] of Object.entries(gallery.exports)) {
    const list = names.replaceAll(' ', ', ');
    const code = compile(`import { ${list} } from '${entry}'; window.imported = { ${list} };`);
    const found = await frame.evaluate(`${code} Object.keys(imported).filter((name) => imported[name])`);
    expect(found).toEqual(names.split(' '));
  }
  expect(await frame.evaluate('Cull.ModelViewer.models')).toEqual(
    expect.arrayContaining(gallery.viewerModels),
  );
  for (const [path, hash] of Object.entries(gallery.demos)) {
    const bytes = await frame.evaluate(
      async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer()),
      path,
    );
    expect(createHash('sha1').update(bytes).digest('hex')).toBe(hash);
  }
  expect(page.errors).toEqual([]);
});

test('a draft of the static camera loads its knot, and asks nothing', async () => {
  const [[key, draft]] = Object.entries(stored.localStorage);
  const changes = {
    sketch: 'static-camera',
    source: sourceOf('static-camera'),
    state: '#v=1&paused=1&p.knots=1',
  };
  await openDraft({ [key]: JSON.stringify({ ...JSON.parse(draft), ...changes }) });
  await hasFaces('2,880');
});
