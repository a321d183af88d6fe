import { dot, Mesh, Vector3f, type FaceInfo } from 'p5.cull';
import { sketch } from 'p5.cull/studio';
import type p5 from 'p5';

// From a face that the eye cannot see, to one that it sees square on.
const unseen = '#1b2344';
const facingYou = [unseen, '#962254', '#f05438', '#ffb854', '#fffae6'];
const facingAway = [unseen, '#183c80', '#1a68b0', '#32a4c4', '#a0e2d8'];
const night = '#0a0d1c';

/** The moons lie along a spiral that winds inward. Angles are in radians. */
const spiral = {
  center: new Vector3f(130, -30, 0),
  reach: 450,
  start: 2.8,
  length: 10,
  tightness: 0.19,
  scatter: 0.13,
  squash: 0.72,
};
/** Radii, as shares of the way to the centre. Later moons are smaller. */
const size = { first: 0.5, least: 0.01, falloff: 0.6 };
const leastGap = 3;
const mostTries = 9000;
/** A thread's width, as a share of the way to the next one. */
const threadWidth = 0.55;
const smoothness = 7;
/** How far the eye sways along each axis, and its radians a second. */
const sway = new Vector3f(50, 40, -200);
const pace = new Vector3f(0.2, 0.31, 0.23);
const eyeRadius = 4;

sketch({
  title: 'Second eye',
  group: 'art',
  order: 1,
  description:
    'Moons of thread, culled for two viewers: you, and the small white eye ' +
    'that wanders among them. What only you can see is grey, what only the ' +
    'eye can see is blue, and what you both see burns.',
  params: {
    moons: { value: 80, min: 1, max: 160, step: 1 },
    spacing: { value: 5.5, min: 3, max: 12, step: 0.5 },
    nearness: { value: 90, min: -400, max: 400, step: 10 },
  },
  seed: 1,
  orbit: { radius: 330, fov: 0.3 },
  cull: false,

  draw({ p, params, time, orbit, memo, uncounted, countCulled }) {
    const { moons, spacing, nearness } = params;
    const threads = memo('threads', [moons, spacing], () =>
      wind(p, scatter(p, moons), spacing),
    );
    const [warm, cool] = memo('shades', [], () => [
      ramp(p, facingYou),
      ramp(p, facingAway),
    ]);
    const you = orbit.eye;
    const eye = new Vector3f(
      spiral.center.x + sway.x * Math.sin(pace.x * time),
      spiral.center.y + sway.y * Math.sin(pace.y * time),
      nearness + sway.z * Math.sin(pace.z * time),
    );

    const youSee = ({ normal, center }: FaceInfo) =>
      dot(normal, you) > dot(normal, center);
    const shade = (face: FaceInfo) =>
      (youSee(face) ? warm : cool)[Math.floor(Math.max(face.facing, 0) * 255)];
    const kept = threads
      .paint(shade, eye)
      .filter((face) => face.facing > 0 || youSee(face), eye);
    countCulled(threads.faceCount - kept.faceCount);

    p.background(night);
    p.noStroke();
    p.model(kept);
    p.translate(eye.x, eye.y, eye.z);
    uncounted(() => p.sphere(eyeRadius));
  },
});

type Moon = { at: Vector3f; radius: number };

/** Tries places along the spiral, and takes those where there is room. */
function scatter(p: p5, count: number): Moon[] {
  const moons: Moon[] = [];
  for (let tries = 0; moons.length < count && tries < mostTries; tries++) {
    // The first and largest moon sits at the spiral's outer end.
    const along = tries ? p.random(spiral.length) : p.random(-0.5, 0.1);
    const stray = tries ? p.randomGaussian(0, spiral.scatter) : 0;
    const far = spiral.reach * Math.exp(stray - spiral.tightness * along);
    const [x, y] = rotate(far, 0, spiral.start - along);
    const at = spiral.center.add(new Vector3f(x, spiral.squash * y, 0));
    const share = size.least + size.first / (1 + moons.length) ** size.falloff;
    const radius = far * share;
    const isClear = (moon: Moon) =>
      moon.at.sub(at).mag() > moon.radius + radius + leastGap;
    if (moons.every(isClear)) moons.push({ at, radius });
  }
  return moons;
}

/** Makes each moon of rings, around an axis of its own. */
function wind(p: p5, moons: Moon[], spacing: number): Mesh {
  const fewestRings = 4;
  const [positions, indices]: number[][] = [[], []];
  for (const { at, radius } of moons) {
    const lean = p.random(-0.9, 0.9);
    const nod = p.random(-0.9, -0.3);
    const gap = Math.PI / Math.ceil((Math.PI * radius) / spacing + fewestRings);
    for (let latitude = gap / 4; latitude < Math.PI; latitude += gap) {
      const ringRadius = radius * Math.sin(latitude);
      const steps = Math.ceil(smoothness * Math.sqrt(ringRadius));
      for (let step = 0; step <= steps; step++) {
        const here = positions.length / 3;
        const next = here + 2;
        if (step < steps)
          indices.push(here, next, next + 1, here, next + 1, here + 1);
        for (const down of [latitude, latitude + threadWidth * gap]) {
          const [z, x] = rotate(Math.sin(down), 0, (p.TAU * step) / steps);
          const [y, out] = rotate(-Math.cos(down), z, nod);
          const [across, along] = rotate(x, y, lean);
          const point = new Vector3f(across, along, out).mult(radius).add(at);
          positions.push(point.x, point.y, point.z);
        }
      }
    }
  }
  return new Mesh({ positions, indices });
}

function rotate(a: number, b: number, angle: number): number[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [a * cos - b * sin, a * sin + b * cos];
}

/** 256 colours that run through the stops. */
function ramp(p: p5, stops: string[]): number[][] {
  const rgb = stops.map((stop) => [p.red(stop), p.green(stop), p.blue(stop)]);
  return Array.from({ length: 256 }, (_, i) => {
    const place = (i / 256) * (stops.length - 1);
    const [from, to] = rgb.slice(Math.floor(place));
    return from.map((value, k) => p.lerp(value, to[k], place % 1));
  });
}
