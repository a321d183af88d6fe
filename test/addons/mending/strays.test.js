import { expect, test } from 'vitest';
import { exterior, orient } from '../../../addons/mending/index.ts';
import { Mesh } from '../../../lib/index.ts';
import { sphere } from '../../../studio/compare/scenes.ts';

const ball = sphere(200);
const WRONG = [3, 40, 41, 170];

/** With one more face, from a side of the first face to a far point. */
const spiked = ({ positions, indices, vertexCount }, value) =>
  new Mesh({
    positions: [...positions, 0, 0, value],
    indices: [...indices, indices[0], indices[1], vertexCount],
  });

test.each([Infinity, NaN, 1e16, -3e38])('a corner at %s sways neither orient nor exterior', (value) => {
  const { flipped, undecided } = orient(spiked(ball.flip(WRONG), value));
  expect([[...flipped], [...undecided]]).toEqual([WRONG, []]);
  expect(exterior(spiked(ball, value)).faceCount).toBe(ball.faceCount + 1);
});
