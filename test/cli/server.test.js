import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { newSketch } from '../../cli/new-sketch.ts';
import { serve } from '../../cli/server.ts';
import { Site } from '../../cli/site.ts';
import { writeSite } from '../../cli/write-site.ts';

const home = join(import.meta.dirname, '../..');
const folder = mkdtempSync(join(tmpdir(), 'p5-cull-'));
const own = join(folder, 'sketches');
const site = new Site({ home, app: join(folder, 'app'), own });

function write(path, text) {
  mkdirSync(join(folder, path, '..'), { recursive: true });
  writeFileSync(join(folder, path), text);
}

beforeAll(() => {
  write('app/studio/runtime.js', '');
  write('secret.txt', 'secret');
  write('sketches/.env', 'secret');
  write('sketches/my data.txt', 'data');
  write('sketches/plain.js', "// Rain on a roof.\nfunction setup() { loadStrings('my data.txt'); }");
  write('sketches/helper.js', 'export const size = 3;');
  write('sketches/broken.ts', 'function setup() {\n  let 1;\n}');
  symlinkSync(join(folder, 'secret.txt'), join(own, 'link.txt'));
});
afterAll(() => rmSync(folder, { recursive: true }));

test('the catalogue has the user’s sketches first, a broken one too, and no helpers', () => {
  const { cards } = site.catalogue();
  expect(cards.slice(0, 2)).toMatchObject([
    { name: 'broken' },
    { title: 'Plain', description: 'Rain on a roof.' },
  ]);
  expect(cards.map(({ name }) => name)).not.toContain('helper');
  expect(cards.find(({ group }) => group === 'hack').description).toMatch(/^A camera circles.*Hacks\.$/);
  expect(site.sketch('broken').buildError).toMatch(/^broken\.ts:2: /);
});

test('a sketch’s hash follows the files that it names', () => {
  const before = site.sketch('plain');
  write('sketches/my data.txt', 'other data');
  expect(before.assets).toEqual(['my data.txt']);
  expect(site.sketch('plain').hash).not.toBe(before.hash);
});

describe('the server', () => {
  let server;
  beforeAll(async () => (server = await serve(site, 0)));
  afterAll(() => server.close());

  // Not fetch, which would tidy the path before sending it.
  const statusOf = (path, headers) =>
    new Promise((resolve) =>
      get(server.url, { path, headers }, (response) => resolve(response.resume().statusCode)),
    );

  test('serves its roots and nothing else', async () => {
    expect(await statusOf('/my%20data.txt')).toBe(200);
    expect(await statusOf('/models/knot.obj')).toBe(200);
    const outside = [
      '/../secret.txt',
      '/..%2Fsecret.txt',
      '/..%5Csecret.txt',
      '/link.txt',
      '/.env',
      '/package.json',
      '/%00',
      '/models',
    ];
    for (const path of outside) expect([path, await statusOf(path)]).toEqual([path, 404]);
    expect(await statusOf('/%E0%A4%A')).toBe(400);
    expect(await statusOf('/', { host: 'example.test' })).toBe(403);
  });

  test('moves on when its port is taken', async () => {
    const taken = Number(new URL(server.url).port);
    const second = await serve(site, taken);
    await second.close();
    expect(new URL(second.url).hostname).toBe('127.0.0.1');
    expect(Number(new URL(second.url).port)).toBeGreaterThan(taken);
  });
});

test('a new sketch is a template or a copy, and never overwrites', () => {
  expect(newSketch(site, own, 'my-ball', 'culled-sphere')).toBe(join(own, 'my-ball.ts'));
  expect(site.sketch('my-ball')).toMatchObject({ title: 'My ball', group: 'yours' });
  expect(() => newSketch(site, own, 'my-ball')).toThrow(/exists already/);
  expect(() => newSketch(site, own, '../out')).toThrow(/cannot name a sketch/);
  expect(() => newSketch(site, own, 'other', 'nothing')).toThrow(/There are: .*culled-sphere/);
});

test('a build replaces an earlier one, and no other file', () => {
  const out = join(folder, 'out');
  write('out/CNAME', 'mine');
  write('sketches/gone.js', 'function draw() {}');
  writeSite(site, out);
  expect(existsSync(join(out, 'studio/sketches/gone.json'))).toBe(true);
  rmSync(join(own, 'gone.js'));
  writeSite(site, out);
  const present = ['CNAME', 'index.html', 'my data.txt', 'studio/sketches/gone.json', '.env', 'link.txt'];
  expect(present.filter((path) => existsSync(join(out, path)))).toEqual(present.slice(0, 3));

  write('other/index.html', 'mine');
  expect(() => writeSite(site, join(folder, 'other'))).toThrow(/would overwrite/);
  expect(readFileSync(join(folder, 'other/index.html'), 'utf8')).toBe('mine');
  expect(() => writeSite(site, join(own, 'site'))).toThrow(/inside the sketches folder/);
});
