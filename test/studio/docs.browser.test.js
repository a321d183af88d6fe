import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { picture, startStudio } from '../support/studio.js';

const home = join(import.meta.dirname, '../..');
const pages = ['README.md', ...readdirSync(join(home, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);
const read = (page) => readFileSync(join(home, page), 'utf8');
const samples = pages.flatMap((page) =>
  [...read(page).matchAll(/```js\n(.*?)```/gs)].map(([, code], i) => [
    `${page.replace(/docs.|.md/g, '').toLowerCase()}-${i + 1}`,
    code,
  ]),
);
const isForNode = ([, code]) => code.includes('p5.cull/node');

let studio;
beforeAll(async () => (studio = await startStudio({ live: false, onlyOwn: true })));
afterAll(() => studio.close());

test.each(samples.filter((sample) => !isForNode(sample)))(
  'the sample %s draws something',
  async (name, code) => {
    studio.write(`${name}.js`, code);
    const page = await studio.open(name, {}, { viewport: { width: 800, height: 300 } });
    const { data } = await picture(page);
    await page.close();
    expect(data.filter((green, at) => at % 4 === 1 && Math.abs(green - data[1]) > 30).length).toBeGreaterThan(
      2000,
    );
  },
);

test.each(samples.filter(isForNode))('the sample %s runs in Node', async (name, contents) => {
  const outfile = join(studio.folder, `${name}.mjs`);
  await build({
    stdin: { contents, resolveDir: home },
    tsconfig: join(home, 'tsconfig.json'),
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile,
  });
  const output = execFileSync(process.execPath, [outfile], { cwd: join(home, 'public'), encoding: 'utf8' });
  expect(output).toMatch(/2880.* faces/);
});

test.each(pages)('the links of %s lead somewhere', (page) => {
  const anchorsOf = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const prose = read(page).replace(/```.*?```/gs, '');
  const broken = [...prose.matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(home, file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
