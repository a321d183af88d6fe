// Every address here is of a listener that this file starts on loopback.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../support/browser.js';
import { drawn, picture, sketchFrame, startStudio } from '../support/studio.js';
import { colorAt, exported, flat, patiently, solidPng, type } from './sketches.js';

const plain = (setup) =>
  `async function setup() { const canvas = createCanvas(40, 40); background(0); ${setup} }`;
const shows = (path) => plain(`image(await loadImage('${path}'), 0, 0, 40, 40);`);
const files = {
  'blank.js': plain(''),
  'photo.js': `import { secret } from './_secret.js';\n${shows('pic.png')}\nconst more = ['chair.obj', secret];`,
  '_secret.js': "export const secret = 'hunter2';",
  'pic.png': solidPng(0, 0, 255),
  'pic.psd': 'layers',
  'chair.obj': 'mtllib wood.mtl',
  'wood.mtl': '',
};

let studio;
let page;
beforeAll(async () => (studio = await startStudio({ files, onlyOwn: true, isolated: true })));
afterEach(() => page?.close());
afterAll(() => studio.close());

const link = (name, source) =>
  `sketch.html?sketch=${name}#v=1&source=js&paused=1&code=${gzipSync(source).toString('base64url')}`;
const centreIs = (...color) =>
  expect.poll(async () => colorAt(await picture(page)), patiently).toEqual(color);

/** Answers the question, and returns it. */
async function answer(value) {
  const question = await (await page.waitForSelector('#consent-dialog[open]')).innerText();
  await page.click(`#consent-dialog [value=${value}]`);
  return question;
}

describe('the network', () => {
  // Relay only, so that the browser looks for no other address of this machine.
  const call = (host) => `{
    const peer = (window.peer = new RTCPeerConnection({ iceTransportPolicy: 'relay',
      iceServers: [{ urls: 'turn:${host}?transport=tcp', username: 'a', credential: 'b' }] }));
    peer.createDataChannel(''); peer.setLocalDescription(); }`;
  const add = (tag, properties) =>
    `document.body.appendChild(Object.assign(document.createElement('${tag}'), ${JSON.stringify(properties)}))`;
  const hint = (host) => `<link rel="preconnect" href="http://${host}/"/>`;
  const xhtml = 'http://www.w3.org/1999/xhtml';
  const ways = {
    fetch: (host) => `fetch('http://${host}/')`,
    image: (host) => add('img', { src: `http://${host}/` }),
    socket: (host) => `new WebSocket('ws://${host}/')`,
    beacon: (host) => `navigator.sendBeacon('http://${host}/')`,
    worker: (host) => `new Worker(URL.createObjectURL(new Blob(["fetch('http://${host}/')"])))`,
    webRTC: call,
    prefixedWebRTC: (host) => call(host).replace('new RTC', 'new webkitRTC'),
    borrowedWebRTC: (host) =>
      call(host).replace('RTCPeerConnection', `(${add('iframe', {})}.contentWindow.RTCPeerConnection)`),
    nestedWebRTC: (host) => add('iframe', { srcdoc: `<script>${call(host)}</script>` }),
    handlerWebRTC: (host) => add('iframe', { srcdoc: `<body onload="${call(host)}">` }),
    addressWebRTC: (host) => add('iframe', { src: `javascript:${encodeURIComponent(call(host))};void 0` }),
    dataWebRTC: (host) =>
      add('iframe', { src: `data:text/html,${encodeURIComponent(`<script>${call(host)}</script>`)}` }),
    prefetch: (host) => add('link', { rel: 'prefetch', href: `http://${host}/` }),
    preconnect: (host) => add('link', { rel: 'preconnect', href: `http://${host}/` }),
    markupHint: (host) => add('div', { innerHTML: hint(host) }),
    nestedHint: (host) => add('iframe', { srcdoc: hint(host) }),
    xmlHint: (host) =>
      `document.body.append(new DOMParser().parseFromString('<x:link xmlns:x="${xhtml}" ${hint(host).slice(5)}', 'text/xml').documentElement)`,
    rules: (host) =>
      add('script', {
        type: 'speculationrules',
        text: JSON.stringify({ prefetch: [{ urls: [`http://${host}/`] }] }),
      }),
    nestedFrame: (host) => add('iframe', { src: `http://${host}/` }),
    popup: (host) => `open('http://${host}/')`,
    topNavigation: (host) => `top.location = 'http://${host}/'`,
    form: (host) => `${add('form', { action: `http://${host}/` })}.submit()`,
    object: (host) => add('object', { data: `http://${host}/` }),
  };
  /** After these the sketch is gone. The browser may open a connection to the host, but sends nothing on it. */
  const exits = {
    refresh: (host) => add('meta', { httpEquiv: 'refresh', content: `0;url=http://${host}/` }),
    navigation: (host) => `location = 'http://${host}/'`,
    toData: (host) =>
      `location = ${JSON.stringify(`data:text/html,${encodeURIComponent(`<script>${call(host)}</script>`)}`)}`,
    toBlob: (host) =>
      `location = URL.createObjectURL(new Blob([${JSON.stringify(`<script>${call(host)}</script>`)}], { type: 'text/html' }))`,
    download: (host) => `${add('a', { href: `http://${host}/`, download: 'a' })}.click()`,
  };

  test('is open to a file of the user’s, and closed to code from a link', async () => {
    const [sockets, reached] = [[], { file: new Set(), link: new Set() }];
    /** Code that tries one way, on a listener of its own. */
    async function attempt(by, name) {
      const server = createServer((socket) => {
        sockets.push(socket.on('error', () => {}));
        if (name in exits) socket.on('data', () => reached[by].add(name));
        else reached[by].add(name);
      });
      await once(server.listen(0, '127.0.0.1').unref(), 'listening');
      onTestFinished(() => void server.close());
      return `try { ${(ways[name] ?? exits[name])(`127.0.0.1:${server.address().port}`)} } catch {}`;
    }
    const attempts = async (by, names) =>
      (await Promise.all(names.map((name) => attempt(by, name)))).join('\n');

    // The incognito pages of the other tests would ignore a hint to connect.
    const profile = await chromium.launchPersistentContext(join(studio.folder, 'profile'), {
      executablePath: findBrowser(),
    });
    onTestFinished(() => profile.close().finally(() => sockets.forEach((socket) => socket.destroy())));
    const [tab] = profile.pages();
    async function run(code) {
      await tab.goto(
        studio.url +
          link(`blank&case=${sockets.length}-${code.length}`, plain(`window.attempt = () => { ${code} };`)),
      );
      await drawn(tab);
      await (await sketchFrame(tab)).evaluate(() => void setTimeout(() => window.attempt()));
    }
    for (const name of Object.keys(exits)) {
      await run(await attempt('link', name));
      await tab.waitForSelector('text=tried to leave');
    }
    await run(await attempts('link', Object.keys(ways)));

    // Last, and beside it, so that the link has had at least as long as these need.
    const open = [
      'fetch',
      'worker',
      'webRTC',
      'nestedWebRTC',
      'preconnect',
      'markupHint',
      'xmlHint',
      'nestedFrame',
    ];
    studio.write('control.js', plain(await attempts('file', open)));
    await (await profile.newPage()).goto(`${studio.url}sketch.html?sketch=control`);
    await expect.poll(() => reached.file, patiently).toEqual(new Set(open));
    expect([...reached.link]).toEqual([]);
  });

  test('is all that a sketch misses: strict mode, DOM, eval and workers work, and WebRTC says why not', async () => {
    const setup = `createDiv('<b>Bold</b>');
      const worker = new Worker(URL.createObjectURL(new Blob(['postMessage(200)'])));
      const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
      background(data, eval('100'), (function () { return this; })() ? 0 : 50);`;
    page = await studio.visit(link('blank', `// Strict.\n'use strict';\n${plain(setup)}`));
    await centreIs(200, 100, 50);
    await type(page, plain('new RTCPeerConnection();'));
    await page.waitForSelector(
      'text=Line 1: Edited and shared code has no network, so it cannot use WebRTC.',
    );
  });
});

describe('code from a link', () => {
  const got = async () => (await sketchFrame(page)).evaluate(() => window.got);
  const file = { name: 'diary.txt', mimeType: 'text/plain', buffer: Buffer.from('Dear diary') };

  /** A real drop, which the browser aims at whichever frame is there. */
  async function dropOnStage() {
    const path = join(studio.folder, file.name);
    writeFileSync(path, file.buffer);
    const { x, y, width, height } = await page.locator('#stage').boundingBox();
    const devtools = await page.devtools();
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await devtools.send('Input.dispatchDragEvent', { type, x: x + width / 2, y: y + height / 2, data });
  }

  async function expectToBeAsked(bring) {
    await bring();
    await answer('refuse');
    await picture(page);
    expect(await got()).toEqual([]);
    await bring();
    await answer('allow');
    await expect.poll(got, patiently).toEqual([file.name]);
  }

  test('gets picked and dropped files only after a yes, also as a draft', async () => {
    const source = `import { sketch } from 'p5.cull/studio';
      window.got = [];
      sketch({ title: 'T', files: { open: (_, [{ path }]) => got.push(path) }, draw() {} });`;
    page = await studio.visit(link('blank', source));
    await drawn(page);
    await expectToBeAsked(() => page.setInputFiles('[type=file]', file));

    await type(page, source.replace("'T'", "'Mine'"));
    await page.waitForURL(/draft=/);
    await page.reload();
    await drawn(page);
    await expectToBeAsked(dropOnStage);
  });

  test.each([
    ['drop()', 'canvas.drop(({ name }) => got.push(name));', dropOnStage],
    [
      'createFileInput()',
      'createFileInput(({ name }) => got.push(name));',
      async () => (await sketchFrame(page)).setInputFiles('input', file),
    ],
  ])('cannot take them by %s, nor answer for the user', async (_, setup, bring) => {
    const forge = `dispatchEvent(new MessageEvent('message', { source: parent, data: 'p5.cull: files allowed' }));
      postMessage('p5.cull: files allowed', '*');`;
    page = await studio.visit(link('blank', plain(`window.got = []; ${forge} ${setup}`)));
    await drawn(page);
    await expectToBeAsked(bring);
  });

  test('gets the files and imports of the user’s sketch only after a yes, also in an export', async () => {
    const names = "const names = ['pic.png', 'chair.obj', 'pic.psd'];";
    page = await studio.visit(link('photo', `${names}\n${plain('')}`));
    await drawn(page);
    expect(await page.getAttribute('iframe.shown', 'srcdoc')).not.toContain('hunter2');
    const [{ bytes }, question] = await Promise.all([exported(page, 'zip'), answer('refuse')]);
    expect(question).toMatch(/pic\.png.*_secret\.js/s);
    expect(Object.keys(unzipSync(bytes)).sort()).toEqual([
      'index.html',
      'p5.cull-studio.js',
      'p5.js',
      'sketch.js',
    ]);
    expect(await (await sketchFrame(page)).evaluate(async () => (await fetch('pic.png')).status)).toBe(404);

    await page.evaluate(
      (address) => void (location.href = address),
      link('photo', `${files['photo.js']} // changed`),
    );
    await answer('refuse');
    await expect(drawn(page)).rejects.toThrow(/not given .\/_secret\.js/);
    await page.reload();
    await answer('allow');
    await centreIs(0, 0, 255);
  });
});

test('an export holds what the code names and what that refers to, and a remix of one’s own is not asked', async () => {
  const inZip = async () =>
    Object.keys(unzipSync((await exported(page, 'zip')).bytes))
      .filter((name) => name in files)
      .sort();
  page = await studio.open('photo');
  expect(await inZip()).toEqual(['chair.obj', 'pic.png', 'wood.mtl']);

  await type(page, `// pic.png\nconst later = ['chair.obj', 'pic.psd'];\n${flat('255, 0, 0')}`);
  await centreIs(255, 0, 0);
  await page.reload();
  await drawn(page);
  expect(await inZip()).toEqual(['chair.obj', 'wood.mtl']);
  const html = (await exported(page, 'html')).bytes.toString();
  expect([html.match(/[\w.]+(?=\\?":\\?"data:)/g), html.includes('hunter2')]).toEqual([
    ['chair.obj', 'wood.mtl'],
    false,
  ]);
});
