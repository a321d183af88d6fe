import { COLOR, COLOR_DEFINITIONS } from '../bricks/palette.js';
import { brick } from '../bricks/parts.js';
import { brickTown } from '../bricks/town.js';
import type { Demo } from './source.js';

const served = async (name: string): Promise<Blob> => (await fetch(`models/${name}`)).blob();
const town = (path: string, triangles: number) => ({ path, read: () => brickTown({ triangles }) });

const byLabel = {
  'Clock tower': town('clock-tower.mpd', 40_000),
  'Brick village': town('brick-village.mpd', 200_000),
  'Brick town': town('brick-town.mpd', 2_000_000),
  Knot: { path: 'knot.obj', read: () => served('knot.obj') },
  Pawn: { path: 'pawn.stl', read: () => served('pawn.stl') },
  'Knot with wrong faces': { path: 'wrong-knot.obj', read: wrongKnot },
  'Uncertified brick': { path: 'uncertified-brick.mpd', read: uncertifiedBrick },
};

/** The models that the viewer comes with, by label. */
export const demos = new Map(
  Object.entries(byLabel).map(([id, demo]): [string, Demo] => [id, { id, ...demo }]),
);

/** The knot is rings of 12 quads. Three bands of rings and a few strays are reversed, and three edges get a sliver. */
async function wrongKnot(): Promise<string> {
  let quad = 0;
  const spoil = (line: string): string => {
    const corners = line.split(' ').slice(1);
    const ring = Math.floor(quad++ / 12);
    const isWrong = ring % 40 < 5 || quad % 41 === 0;
    const sliver = quad % 480 === 295 ? `\nf ${corners[0]} ${corners[3]} ${corners[3]}` : '';
    return `f ${(isWrong ? corners.toReversed() : corners).join(' ')}${sliver}`;
  };
  return (await (await served('knot.obj')).text()).replace(/^f .*/gm, spoil);
}

/** As parts were written before BFC: no statement of winding, and no INVERTNEXT before the hollow. */
function uncertifiedBrick(): string {
  const [part, ...primitives] = brick(4, 2)
    .toMpd()
    .split(/^(?=0 FILE)/m);
  const red = COLOR_DEFINITIONS.find((line) => line.includes(`CODE ${COLOR.poppy}`));
  const painted = part.replace(/^([134]) 16/gm, `$1 ${COLOR.poppy}`).replace(/^0 BFC CERTIFY.*/m, red!);
  return painted.replace(/^0 BFC.*\n/gm, '') + primitives.join('');
}
