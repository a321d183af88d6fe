import { expect, test } from 'vitest';
import { plural } from '../../../addons/text/index.js';

test('only a count of one is singular, and thousands are grouped', () => {
  expect([0, 1, 1200].map((count) => plural(count, 'face'))).toEqual(['0 faces', '1 face', '1,200 faces']);
  expect([1, 2].map((count) => plural(count, 'sketch', 'sketches'))).toEqual(['1 sketch', '2 sketches']);
});
