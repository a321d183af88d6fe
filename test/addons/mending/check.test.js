import { describe, expect, test } from 'vitest';
import { checkModel } from '../../../addons/mending/check/check.js';
import { openForEditing } from '../../../addons/mending/edit/open.js';
import {
  CERTIFY,
  cube,
  file,
  folderOf,
  INVERT,
  mpd,
  PART,
  PRIMITIVE,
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
  return Array.from(report.findings, ({ line, rule }) => `${line} ${rule}`).join(', ');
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
    [
      'a stray face in a primitive',
      file(PRIMITIVE, CERTIFY, WRONG_QUAD, ...QUADS.slice(1)),
      '0 undecided, 4 wrong-way',
    ],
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
