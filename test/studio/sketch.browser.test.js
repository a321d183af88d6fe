import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { drawn, picture, readout, sketchFrame, startStudio, until } from '../support/studio.js';
import { blocks, colorAt, difference, drag, flat, patiently, solidPng } from './sketches.js';

const backOfPlane = 'noStroke(); fill(255, 0, 0); rotateY(PI); plane(30);';
const files = {
  'blocks.ts': blocks,
  'global.js': flat('0, 0, 255', backOfPlane),
  'own-call.js': flat('0, 0, 255', backOfPlane).replace('WEBGL);', "WEBGL); cullFace('none');"),
  'instance.ts': `import p5 from 'p5';
    import { blue } from './_palette';
    new p5((p: p5) => {
      p.setup = () => { p.createCanvas(40, 40, p.WEBGL); };
      p.draw = () => { p.background(blue); p.noStroke(); p.fill(255, 0, 0); p.rotateY(p.PI); p.plane(30); };
    });`,
  '_palette.ts': "export const blue: string = '#0000ff';",
  'preloads.js': `let img; function preload() { img = loadImage('blue.png'); }\n${flat('img.get(0, 0)', backOfPlane)}`,
  'counts.js': `function preload() {}\nlet drawn = 0;\n${flat('++drawn, frameCount, 0', 'if (drawn === 5) noLoop();')}`,
  'blue.png': solidPng(0, 0, 255),
  'paper.js': '\uFEFFfunction setup() {\r\n\tcreateCanvas(40, 40);\r\n\tbackground(0, 255, 0);\r\n}\r\n',
  'orbits.js': flat('0', 'orbitControl(); noStroke(); normalMaterial(); box(24);'),
  'hands.js': `import { sketch } from 'p5.cull/studio';
    let said = '';
    sketch({
      title: 'Hands', animate: false, cull: false, params: { level: 0 },
      buttons: { Raise: ({ params }) => (params.level += 10) },
      files: { async open(_, [{ file, path }]) {
        if (path.endsWith('.bad')) throw new Error('Cannot read it.');
        said = path + ' ' + (await file.text());
      } },
      press: ({ params }) => (at) => (params.level += at.dx),
      key: (_, event) => Boolean((said = event.key)),
      draw({ p, params, report }) { p.background(params.level); report('Said', said); },
    });`,
};

let studio;
let page;
beforeAll(async () => (studio = await startStudio({ files, onlyOwn: true })));
afterEach(() => page?.close());
afterAll(() => studio.close());

const choose = (mode) => page.check(`[name=cull][value=${mode}]`);
const centre = async () => colorAt(await picture(page));

describe('sketch()', () => {
  test('gives each parameter a control and a field in the address, which a reload reads', async () => {
    page = await studio.open('blocks');
    const before = await picture(page);
    await page.fill('[name=count]', '9');
    await page.fill('[name=ground]', '#ff0000');
    await page.check('[name=outlined]');
    await page.selectOption('[name=shape]', 'sphere');
    await page.waitForURL(/p\.count=9&p\.ground=%23ff0000&p\.outlined=true&p\.shape=sphere/);
    const after = await picture(page);
    expect(colorAt(after, 0, 0)).toEqual([255, 0, 0]);
    expect(difference(before, after)).toBeGreaterThan(0.5);

    await page.reload();
    await drawn(page);
    expect(difference(after, await picture(page))).toBe(0);
    expect(await page.inputValue('[name=count]')).toBe('9');
    expect(page.errors).toEqual([]);
  });

  test('keeps a value from the address within its range', async () => {
    page = await studio.open('blocks', { 'p.count': 1e9, 'p.shape': 'remove', 'p.ground': 'x' });
    expect((await readout(page))['Faces submitted']).toMatch(/ of 240$/);
  });

  test('has a toggle, by control and by key, and a read-out that follows it', async () => {
    page = await studio.open('blocks', { cull: 'none' });
    expect(await readout(page)).toMatchObject({ 'Faces submitted': '60 of 60' });
    await choose('manual');
    expect(parseInt((await readout(page))['Faces submitted'])).toBeLessThanOrEqual(30);
    await page.keyboard.press('4');
    expect(await readout(page)).toMatchObject({ 'Faces submitted': '60 of 60', 'GL decides on': '60' });
    await (await sketchFrame(page)).press('canvas.p5Canvas', 'c');
    await expect.poll(() => page.isChecked('[value=auto]'), patiently).toBe(true);
  });

  test('runs, pauses on a frame, and draws that frame again from its number', async () => {
    page = await studio.open('blocks', { paused: 0 });
    await expect.poll(async () => Number((await readout(page)).fps), patiently).toBeGreaterThan(0);
    await page.click('text=Pause');
    await page.waitForURL(/paused=1&frame=\d+/);
    const still = await picture(page);
    // The frame that the sketch stopped on reaches the address a moment after the page's own guess.
    await page.waitForTimeout(200);
    await page.reload();
    await drawn(page);
    expect(difference(still, await picture(page))).toBe(0);
  });

  test('orbits by pointer and keys, and comes back', async () => {
    page = await studio.open('blocks');
    const home = await picture(page);
    for (const move of [
      () => drag(page, 20, 5),
      async () => (await sketchFrame(page)).press('canvas.p5Canvas', '+'),
    ]) {
      await move();
      expect(difference(home, await picture(page))).toBeGreaterThan(0.01);
      await page.click('text=Reset view');
      expect(difference(home, await picture(page))).toBe(0);
    }
  });

  test('hands buttons, drags, keys and files to the sketch, and survives a bad file', async () => {
    page = await studio.open('hands');
    await page.click('text=Raise');
    await expect.poll(centre, patiently).toEqual([10, 10, 10]);
    await drag(page, 30, 0);
    await expect.poll(centre, patiently).toEqual([40, 40, 40]);
    await page.keyboard.press('q');
    expect((await readout(page)).Said).toBe('q');

    const pick = (name) =>
      page.setInputFiles('[type=file]', { name, mimeType: 'text/plain', buffer: Buffer.from('hi') });
    await pick('a.bad');
    await page.waitForSelector('text=Cannot read it.');
    await pick('a.txt');
    await expect.poll(async () => (await readout(page)).Said, patiently).toBe('a.txt hi');
    expect(await page.isVisible('#problem')).toBe(false);
  });
});

describe('a plain p5 sketch', () => {
  test.each(['global', 'instance', 'preloads'])('runs unchanged and gets the toggle: %s', async (name) => {
    page = await studio.open(name, { paused: 0 });
    expect(await centre()).toEqual([255, 0, 0]);
    await choose('manual');
    await expect.poll(centre, patiently).toEqual([0, 0, 255]);
    await page.click('text=Pause');
    await choose('none');
    await expect.poll(centre, patiently).toEqual([255, 0, 0]);
    expect(page.errors).toEqual([]);
  });

  test('counts each frame once on p5 1.x', async () => {
    page = await studio.open('counts', { paused: 0 });
    await expect.poll(centre, patiently).toEqual([5, 5, 0]);
  });

  test('wins over the toggle with a call of its own, even one in setup', async () => {
    page = await studio.open('own-call', { cull: 'builtin' });
    expect(await centre()).toEqual([255, 0, 0]);
  });

  test('may be 2D, have no draw, and be saved with a BOM and CRLF', async () => {
    page = await studio.open('paper');
    expect(await centre()).toEqual([0, 255, 0]);
    expect(await page.isVisible('[name=cull]')).toBe(false);
    expect(await (await sketchFrame(page)).getAttribute('canvas.p5Canvas', 'aria-label')).toBe('Paper');
  });

  test('keeps the camera of orbitControl across a reload', async () => {
    page = await studio.open('orbits', { paused: 0 });
    const home = await picture(page);
    await expect
      .poll(() => drag(page, 8, 6).then(async () => difference(home, await picture(page))), patiently)
      .toBeGreaterThan(0.05);
    await page.click('text=Pause');
    await page.waitForURL(/paused=1.*camera=/);
    const turned = await picture(page);
    await page.reload();
    await drawn(page);
    expect(difference(turned, await picture(page))).toBe(0);
  });
});

describe('while working locally', () => {
  test('a saved file reloads with camera and parameters kept, and a build error shows', async () => {
    studio.write('saved.ts', blocks);
    page = await studio.open('saved');
    await page.fill('[name=count]', '2');
    await drag(page, 20, 5);
    const before = await picture(page);

    studio.write('saved.ts', blocks.replace('seed: 1,', 'seed: 1,,'));
    await page.waitForSelector('text=saved.ts:14');
    expect(difference(before, await picture(page))).toBe(0);

    studio.write('saved.ts', blocks.replace("'Blocks'", "'Saved'"));
    await page.waitForSelector('h1:text("Saved")');
    expect(difference(before, await picture(page))).toBe(0);
    expect(await page.isVisible('#problem')).toBe(false);
  });

  test('reloads leave no frames behind, and outlast the browser’s 16 contexts', async () => {
    studio.write('again.js', flat(0));
    page = await studio.open('again');
    const devtools = await page.devtools();
    const documents = async () => {
      await devtools.send('HeapProfiler.collectGarbage');
      return (await devtools.send('Memory.getDOMCounters')).documents;
    };
    const atFirst = await documents();
    for (let round = 1; round <= 18; round++) {
      studio.write('again.js', `// Round ${round}\n${flat(round)}`);
      await until(
        page,
        (text) => document.querySelector('#description').textContent === text,
        `Round ${round}`,
      );
    }
    expect(await centre()).toEqual([18, 18, 18]);
    await expect.poll(documents, patiently).toBeLessThanOrEqual(atFirst + 2);
  });

  test('a lost context is reported, and the sketch comes back with it', async () => {
    page = await studio.open('blocks', { 'p.count': 3 });
    const before = await picture(page);
    const frame = await sketchFrame(page);
    await frame.evaluate(() => {
      window.control = document
        .querySelector('canvas')
        .getContext('webgl2')
        .getExtension('WEBGL_lose_context');
      window.control.loseContext();
    });
    await page.waitForSelector('text=took the graphics context away');
    expect(difference(before, await picture(page))).toBe(0);
    await frame.evaluate(() => window.control.restoreContext());
    await page.waitForSelector('#problem', { state: 'hidden' });
    expect(await sketchFrame(page)).not.toBe(frame);
    expect(difference(before, await picture(page))).toBe(0);
  });
});
