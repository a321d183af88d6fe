import type p5 from 'p5';
import { sketch } from 'p5.cull/studio';

// From the top of the sky to the horizon, and on down over the wet sand.
const dusk = ['#1c2b4f', '#46557f', '#a97f8c', '#f2b184', '#4c4c6e', '#171f38'];
const heights = [-520, -200, 110, 300, 302, 520];
const [plumage, belly] = ['#11131f', '#fff6e6'];
const SUN = { x: -170, y: 250, size: 70, color: '#ffe2b8' };
const LENGTH = 520; // Half the flock, from end to end.
const BREADTH = 175; // Half the flock, from side to side.
const SWOOP = 95; // How far it rises and dips.
const RIPPLE = 0.7; // Radians by which one side leads the other in a turn.
const PACE = 0.45; // Radians of turning a second.
const WINGSPAN = 4.2;
const BEATS = 14; // Radians of wingbeat a second.

sketch({
  title: 'Dunlins',
  group: 'art',
  order: 0,
  description:
    'Shorebirds are dark above and white below, so a turning flock flashes. ' +
    'Each bird is drawn twice, once for each side, and fastDrawing() gathers ' +
    'the thousands of calls.',
  params: {
    birds: { value: 7000, min: 500, max: 20000, step: 500 },
    folds: { value: 2.6, min: 0.5, max: 6, step: 0.1 },
    thickness: { value: 16, min: 2, max: 60, step: 1 },
  },
  seed: 1,
  cull: false,

  draw({ p, params, time, memo, uncounted }) {
    const { sin, cos } = Math;
    const flock = memo('flock', [params.birds], () =>
      Array.from({ length: params.birds }, () => {
        const [reach, angle] = [p.random() ** 0.6, p.random(p.TAU)];
        const [along, across] = [reach * cos(angle), reach * sin(angle)];
        return { along, across, stray: p.randomGaussian(), beat: p.random(9) };
      }),
    );
    const drift = p.random(100) + time * PACE;
    const [halfWidth, halfHeight] = [(440 * p.width) / p.height, 440];
    p.fastDrawing();
    p.ortho(-halfWidth, halfWidth, -halfHeight, halfHeight, 1, 3000);
    p.background(dusk[0]);
    p.noStroke();

    uncounted(() => drawShore(p, halfWidth, time));

    p.translate(0, -70, 0);
    p.scale(Math.min(1, halfWidth / (LENGTH * 1.15)));
    for (const side of ['back', 'front'] as const) {
      p.cullFace(side);
      p.fill(side === 'back' ? plumage : belly);
      for (const { along, across, stray, beat } of flock) {
        // The flock is a sheet that twists and bends. A bird banks with it.
        const ripple = RIPPLE * sin(2 * across + drift);
        const twist = params.folds * along + drift + ripple;
        const width = BREADTH * across;
        const off = params.thickness * stray;
        const wave = 2.7 * along - 0.8 * drift;
        const bend = SWOOP * sin(wave);
        const x = LENGTH * along + 70 * sin(twist * 1.3 + 2 * across);
        const lift = WINGSPAN * 0.5 * sin(time * BEATS + beat);
        p.push();
        p.translate(x, bend + width * cos(twist) + off, width * sin(twist));
        p.rotateZ(0.6 * cos(wave) + 0.2 * stray);
        p.rotateX(twist + 0.25 * stray);
        p.beginShape(p.TRIANGLE_STRIP);
        p.vertex(-1.5, -WINGSPAN, lift);
        p.vertex(2, 0, 0);
        p.vertex(-0.8, 0, 0);
        p.vertex(-1.5, WINGSPAN, lift);
        p.endShape();
        p.pop();
      }
    }
  },
});

function drawShore(p: p5, halfWidth: number, time: number) {
  p.cullFace('none');
  p.beginShape(p.QUAD_STRIP);
  heights.forEach((y, band) => {
    p.fill(dusk[band]);
    p.vertex(-halfWidth, y, -900);
    p.vertex(halfWidth, y, -900);
  });
  p.endShape();
  p.fill(SUN.color);
  p.ellipse(SUN.x, SUN.y, SUN.size, SUN.size, 50);
  for (let row = 0; row < 34; row++) {
    const glint = (30 + 5 * row) * p.noise(row, time * 0.4);
    const sway = 3 * row * (p.noise(row, 50 + time * 0.3) - 0.5);
    p.fill(250, 190, 140, 200 - 5 * row);
    p.rect(SUN.x + sway - glint / 2, 305 + 4 * row, glint, 1.6);
  }
}
