import { ringFont } from '../../support/font.js';

const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
  [i & 1 ? 14 : -14, i & 2 ? 14 : -14, i & 4 ? -14 : 14].join(' '),
);
const sides = ['0132', '5467', '4026', '1573', '4510', '2376'].map((side) => side.split('').map(Number));
const facet = (...ids) =>
  `facet normal 0 0 1\nouter loop\n${ids.map((id) => `vertex ${corners[id]}\n`).join('')}endloop\nendfacet\n`;

export const files = {
  '/ring.ttf': ringFont(),
  '/reversed.ttf': ringFont(false),
  '/cube.obj': [
    ...corners.map((xyz) => `v ${xyz}`),
    ...sides.map((side) => `f ${side.map((id) => id + 1).join(' ')}`),
  ].join('\n'),
  '/cube.stl': `solid cube\n${sides.map(([a, b, c, d]) => facet(a, b, c) + facet(a, c, d)).join('')}endsolid cube\n`,
};
