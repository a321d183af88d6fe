import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { checkModel } from '../../../addons/mending/check/check.js';
import { openForEditing } from '../../../addons/mending/edit/open.js';
import { checkCommand } from '../../../cli/check-command.js';
import { fixCommand } from '../../../cli/fix-command.js';
import { readMeshFile } from '../../../cli/index.js';
import { hasSharedData, sharedData } from '../../support/shared-data.js';
import {
  CERTIFY,
  cube,
  file,
  folderOf,
  INVERT,
  mpd,
  PART,
  PRIMITIVE,
  signedVolume,
  TRIANGLE,
  use,
} from '../models/support.js';

const QUADS = cube.ldraw.trim().split('\n').slice(2);
const WRONG_QUAD = '4 16 0 0 0 1 0 0 1 1 0 0 1 0';
const wrongObj = cube.obj.replace('f 5 6 7 8', 'f 5 8 7 6');
const parts = {
  'p/box.dat': file(PRIMITIVE, CERTIFY, ...QUADS),
  'parts/1.dat': file(PART, CERTIFY, use('box.dat')),
};

async function findings(text, name = 'a.dat') {
  const report = checkModel(await openForEditing(text, name, { library: folderOf(parts) }));
  return report.findings.map(({ line, rule }) => `${line} ${rule}`).join(', ');
}

describe('findings', () => {
  test.each([
    ['a correct solid', cube.obj, ''],
    ['a face that points inward', wrongObj, '10 wrong-way'],
    ['a face without area', `${cube.obj}f 1 2 2`, '15 degenerate'],
    ['a sheet', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3', '4 undecided'],
  ])('OBJ: %s', async (_, text, expected) => {
    expect(await findings(text, 'a.obj')).toBe(expected);
  });

  // As a primitive, a file has no outside, so that only the rules of BFC speak. Its body starts on line 3.
  test.each([
    [[CERTIFY, TRIANGLE, '0 BFC NOCLIP', TRIANGLE, '0 BFC CLIP', INVERT, '', use('box.dat')], ''],
    [[TRIANGLE], '1 uncertified'],
    [[CERTIFY, CERTIFY, TRIANGLE], '4 certify-repeated'],
    [[TRIANGLE, CERTIFY], '4 certify-late, 4 uncertified'],
    [['0 BFC CCW', CERTIFY, TRIANGLE], '4 certify-late'],
    [['0 BFC CCW', TRIANGLE], '3 certify-implied'],
    [['0 BFC CERTIFY', TRIANGLE], '3 certify-winding'],
    [['0 BFC CERTIFY CW', TRIANGLE], '3 prefer-ccw'],
    [[CERTIFY, TRIANGLE, '0 BFC CW', TRIANGLE], '5 winding-switch'],
    [['0 BFC NOCERTIFY', INVERT, use('box.dat')], '3 uncertified, 4 bfc-ignored'],
    [[CERTIFY, '0 BFC NO CLIP', '0 BFC is short for back-face culling', TRIANGLE], '4 bfc-syntax'],
    [[CERTIFY, INVERT, '0 // why', use('box.dat'), INVERT], '4 invertnext-stray, 7 invertnext-stray'],
    [[CERTIFY, INVERT, use('1.dat')], '5 invertnext-part'],
    [[CERTIFY, '4 16 0 0 0 1 0 0 0 1 0 1 1 0'], '4 bow-tie'],
    [[CERTIFY, use('box.dat', '1 0 0 0 0 0 0 0 1')], '4 singular-matrix'],
  ])('LDraw %j', async (body, expected) => {
    expect((await findings(file(PRIMITIVE, ...body))).replace(/^0 undecided(, )?/, '')).toBe(expected);
  });

  test.each([
    ['a model of library parts', file(use('1.dat')), ''],
    ['certification in place of a title', [CERTIFY, ...QUADS].join('\n'), '1 certify-title'],
    ['a needless INVERTNEXT', file(PART, CERTIFY, INVERT, use('box.dat')), '5 wrong-way'],
    [
      'a wrong face that is two-sided anyway',
      file(PART, WRONG_QUAD, ...QUADS.slice(1)),
      '1 uncertified, 3 wrong-way-two-sided',
    ],
    [
      'a wrong face in an embedded part, which another part hides',
      mpd({
        main: [use('q'), use('q'), use('1.dat', '9 0 0 0 9 0 0 0 9', 16, '-4 -4 -4')],
        q: [PART, CERTIFY, WRONG_QUAD, ...QUADS.slice(1)],
      }),
      '10 wrong-way',
    ],
  ])('LDraw: %s', async (_, text, expected) => {
    expect(await findings(text)).toBe(expected);
  });
});

describe('the command line', () => {
  let folder;
  let printed;
  const path = (name) => join(folder, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  const put = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
    return path(name);
  };

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'p5-cull-'));
    printed = '';
    vi.stubEnv('LDRAWDIR', '');
    for (const method of ['log', 'error'])
      vi.spyOn(console, method).mockImplementation((text) => (printed += `${text}\n`));
  });

  afterEach(() => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });

  test('check exits with 0, 1 or 2, and goes on after a file that it cannot read', async () => {
    const [good, bad, thin] = [
      put('good.obj', cube.obj),
      put('bad.obj', wrongObj),
      put('thin.obj', `${cube.obj}f 1 1 2`),
    ];
    expect([
      await checkCommand([good, thin]),
      await checkCommand([thin, '--strict']),
      await checkCommand([bad, good]),
    ]).toEqual([0, 1, 1]);
    printed = '';
    expect(await checkCommand([path('none.obj'), bad])).toBe(2);
    expect(printed).toContain('none.obj: there is no such file');
    expect(printed).toContain(`${bad}:10: error: the face points inward`);
    expect([
      await checkCommand([]),
      await checkCommand([good, '--what']),
      await checkCommand(['--help']),
    ]).toEqual([2, 2, 0]);
  });

  test('check --json prints one object and nothing else', async () => {
    expect(await checkCommand(['--json', put('a.obj', wrongObj), put('b.obj', 'f 1')])).toBe(2);
    expect(JSON.parse(printed)).toMatchObject({
      version: 1,
      files: [
        { faces: 12, wrongWay: 2, findings: [{ line: 10, severity: 'error', rule: 'wrong-way' }] },
        { error: expect.stringContaining('b.obj:1:') },
      ],
    });
  });

  test('the library comes from --library or LDRAWDIR, and its files are never written', async () => {
    for (const [name, text] of Object.entries(parts)) put(`ldraw/${name}`, text);
    const model = put('a.ldr', file(use('1.dat')));
    expect(await checkCommand([model])).toBe(2);
    expect(printed).toContain('a.ldr:2: cannot find 1.dat. Name an LDraw parts library with --library');
    expect(await checkCommand([model, '--library', path('ldraw')])).toBe(0);
    vi.stubEnv('LDRAWDIR', path('ldraw'));
    expect(await checkCommand([model])).toBe(0);
    expect(await fixCommand([path('ldraw/parts/1.dat'), '--write'])).toBe(2);
    expect(printed).toContain('belongs to the parts library');
  });

  test('control characters from a file do not reach the terminal', async () => {
    await checkCommand([put('a.ldr', file(use('\x1b[2J.dat')))]);
    expect(printed).toContain('cannot find \ufffd[2j.dat');
  });

  test('fix -o writes a mended copy, and overwrites nothing without --write', async () => {
    const [bad, other] = [put('bad.obj', wrongObj), put('other.obj', 'precious')];
    for (const args of [
      [bad],
      [bad, '-o', bad],
      [bad, '-o', other],
      [bad, '-o', path('a.stl')],
      [bad, '-o', path('no/a.obj')],
    ]) {
      expect(await fixCommand(args)).toBe(2);
    }
    expect(await fixCommand([bad, '-o', path('new.obj')])).toBe(0);
    expect(['bad.obj', 'other.obj', 'new.obj'].map(read)).toEqual([wrongObj, 'precious', cube.obj]);
    expect(readdirSync(folder)).toHaveLength(3);
  });

  test.skipIf(process.platform === 'win32')(
    'fix --write replaces the file whole, through a link, with its mode',
    async () => {
      chmodSync(put('a.obj', wrongObj), 0o640);
      symlinkSync(path('a.obj'), path('link.obj'));
      const before = statSync(path('a.obj'));
      expect(await fixCommand([path('link.obj'), '--write'])).toBe(0);
      const after = statSync(path('a.obj'));
      expect([read('a.obj'), after.mode, lstatSync(path('link.obj')).isSymbolicLink()]).toEqual([
        cube.obj,
        before.mode,
        true,
      ]);
      expect(after.ino).not.toBe(before.ino);
      await fixCommand([path('a.obj'), '--write']);
      expect(statSync(path('a.obj')).ino).toBe(after.ino);
    },
  );

  test('fix exits with 1, and certifies nothing, where the fault is in another file', async () => {
    put('sub.dat', file(CERTIFY, WRONG_QUAD, ...QUADS.slice(1)));
    const text = file(PART, use('sub.dat'));
    expect(await fixCommand([put('a.dat', text), '--write'])).toBe(1);
    expect(read('a.dat')).toBe(text);
    await checkCommand([path('a.dat')]);
    expect(printed).toContain('the first at sub.dat:3');
  });

  describe.skipIf(!hasSharedData)('on real parts', () => {
    const library = join(sharedData, 'ldraw');
    const part = (name) => join(library, 'parts', `${name}.dat`);

    test.each(['681', '5306', '2846'])(
      'the uncertified %s comes out certified, outward and clean',
      async (name) => {
        const out = path('out.dat');
        expect(await fixCommand([part(name), '-o', out, '--library', library])).toBe(0);
        const mesh = await readMeshFile(out, { library });
        expect([mesh.twoSided.includes(1), signedVolume(mesh) > 0]).toEqual([false, true]);
        expect(await checkCommand([out, '--library', library])).toBe(0);
      },
    );

    test('certified parts draw no errors', async () => {
      const { parts: all } = JSON.parse(readFileSync(join(library, 'expected.json'), 'utf8'));
      const certified = Object.keys(all).filter(
        (name, i) => i % 6 === 0 && all[name].certification.endsWith('CW'),
      );
      expect(
        await checkCommand([...certified.map((name) => join(library, name)), '--library', library]),
      ).toBe(0);
    });
  });
});
