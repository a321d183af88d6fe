import { gzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { drawn, picture, sketchFrame, startStudio } from '../support/studio.js';
import { blocks, colorAt, difference, drag, flat, patiently, shareLink, solidPng, type } from './sketches.js';

const showsImage = (path) => `let img;
async function setup() { createCanvas(40, 40); img = await loadImage('${path}'); }
function draw() { image(img, 0, 0, 40, 40); }`;

/** So that the seconds for which a loop may run pass in a moment. */
const fastClock = 'performance.now = ((now) => () => 30 * now())(performance.now.bind(performance));';

const files = {
  'blocks.ts': blocks,
  'grey.js': flat(50),
  'photo.js': showsImage('named.png'),
  'named.png': solidPng(0, 0, 255),
  'private.png': solidPng(255, 0, 0),
};

let studio;
let page;
beforeAll(async () => (studio = await startStudio({ files, onlyOwn: true, live: false })));
afterEach(() => page?.close());
afterAll(() => studio.close());

const shows = (...color) => expect.poll(async () => colorAt(await picture(page)), patiently).toEqual(color);
const says = (pattern) => expect.poll(() => page.innerText('#problem-text'), patiently).toMatch(pattern);
const storedDrafts = () =>
  page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes('draft')));

describe('remixing', () => {
  test('runs what is typed, and the draft survives a reload and is listed in the gallery', async () => {
    page = await studio.open('grey');
    await type(page, flat('255, 0, 0'));
    await shows(255, 0, 0);
    await page.reload();
    await shows(255, 0, 0);
    expect(await page.innerText('.cm-content')).toContain('255, 0, 0');

    await page.click('text=Open the original');
    await shows(50, 50, 50);
    await page.click('.mark');
    await page.click('#drafts a');
    await shows(255, 0, 0);
  });

  test('reports errors at their line, and keeps the last good picture', async () => {
    page = await studio.open('blocks');
    const good = await picture(page);
    const faults = [
      [blocks.replace('p.rotateY(time);', 'p.rotateY(time;'), /^Line 17: /],
      [blocks.replace('p[params.shape](30);', 'nothing(30);'), /^Line 22: nothing is not defined/],
      [blocks.replace('p.rotateY(time);', "p.cullFace('behind');"), /^Line 17: p5.cull: /],
      [`import x from 'left-pad';\nx();`, /^Line 1: Cannot import "left-pad"/],
      [
        blocks.replace('p.rotateY(time);', `${fastClock} while (true);`),
        /^Line 17: This loop ran for more than/,
      ],
    ];
    for (const [source, message] of faults) {
      await type(page, source);
      await says(message);
      expect(difference(good, await picture(page))).toBe(0);
    }
    expect(await page.innerText('.error-line')).toContain('while (true)');
  });

  test('keeps a whole picture when a later frame fails halfway', async () => {
    page = await studio.open('grey', { paused: 0 });
    await type(page, flat(0, 'if (frameCount > 3) nothing();\nbackground(0, 255, 0);'));
    await says(/^Line 6: nothing/);
    await shows(0, 255, 0);
  });

  test('keeps edited code from the page, its storage and the server’s files', async () => {
    page = await studio.open('photo');
    await type(page, `${showsImage('named.png')} // edited`);
    await page.waitForSelector('iframe.shown[sandbox]');
    await shows(0, 0, 255);
    const reached = await (
      await sketchFrame(page)
    ).evaluate(async (url) => {
      const script = (src) =>
        new Promise((onload, onerror) =>
          document.body.append(Object.assign(document.createElement('script'), { src, onload, onerror })),
        );
      const request = (path) =>
        new Promise((onload, onerror) => {
          const xhr = Object.assign(new XMLHttpRequest(), { onload, onerror });
          xhr.open('GET', path);
          xhr.send();
        });
      const tries = {
        storage: () => localStorage.length,
        page: () => parent.document.title,
        fetch: async () => (await fetch(`${url}private.png`)).ok || Promise.reject(new Error('refused')),
        request: () => request(`${url}grey.js`),
        script: () => script(`${url}grey.js`),
        demo: async () => (await fetch('models/knot.obj')).ok || Promise.reject(new Error('refused')),
      };
      const results = await Promise.allSettled(Object.values(tries).map(async (attempt) => attempt()));
      return Object.keys(tries).filter((_, i) => results[i].status === 'fulfilled');
    }, studio.url);
    expect(reached).toEqual(['demo']);
  });
});

describe('a link', () => {
  test('gives the same picture in another browser, from source, parameters, seed, camera and frame', async () => {
    page = await studio.open('blocks', { frame: 37 });
    await type(page, blocks.replace('200', '90 /* ünï → 🙂 </script><!-- */'));
    await page.waitForSelector('iframe.shown[sandbox]');
    await page.fill('[name=count]', '8');
    await page.click('text=Shuffle');
    await drag(page, 15, 8);
    const [sent, link] = [await picture(page), await shareLink(page)];
    await page.close();

    // Even on a site that has no such sketch.
    page = await studio.visit(link.replace('sketch=blocks', 'sketch=elsewhere'));
    await drawn(page);
    expect(difference(sent, await picture(page))).toBe(0);
    expect(await page.getAttribute('iframe.shown', 'sandbox')).not.toContain('same-origin');
  });

  test('overwrites no draft, not even when it is edited', async () => {
    page = await studio.open('grey');
    const link = await shareLink(page);
    await type(page, flat('255, 0, 0'));
    await shows(255, 0, 0);
    const [mine] = await storedDrafts();

    await page.goto(link);
    await shows(50, 50, 50);
    await type(page, flat('0, 255, 0'));
    await shows(0, 255, 0);
    expect(await storedDrafts()).toHaveLength(2);
    expect(await storedDrafts()).toContainEqual(mine);
  });

  test('that is damaged, oversized or from a later release says so', async () => {
    const linkTo = (source) => `#v=1&source=js&seed=4&code=${gzipSync(source).toString('base64url')}`;
    const good = linkTo(flat(9));
    const cases = [
      [good.slice(0, -6), /damaged/],
      [good.slice(0, good.indexOf('&code')), /damaged/],
      [good.replace(/(code=.{30})(.)/, (_, head, letter) => head + (letter === 'A' ? 'B' : 'A')), /damaged/],
      [good.replace('seed=4', 'seed=four'), /damaged/],
      [linkTo(Buffer.alloc(40_000_000, ' ')), /too large/],
      [good + 'A'.repeat(70_000), /too large/],
      [good.replace('v=1', 'v=2'), /later p5.cull/],
    ];
    page = await studio.visit('icon.svg');
    for (const [i, [fragment, message]] of cases.entries()) {
      await page.goto(`${studio.url}sketch.html?sketch=grey&case=${i}${fragment}`);
      await says(message);
    }
  });
});
