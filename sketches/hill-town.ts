import type p5 from 'p5';
import { Mesh } from 'p5.cull';
import { sketch, type Studio } from 'p5.cull/studio';

const [paper, ink, red] = ['#f5efe0', '#1d2b53', '#d8432b'];
/** A4, at four pixels to the millimetre. */
const [width, height] = [1188, 840];
/** The sun and the sea are drawn flat, this far behind the island. */
const backdrop = -900;

const sun = { y: -150, radius: 170, lineGap: 3.5, nearest: 90, farthest: 220 };
const sea = {
  horizon: 130,
  shore: 365,
  left: -520,
  right: 500,
  // The lines spread out and thin out toward the shore.
  lineGap: 2.6,
  spread: 1 / 70,
  calm: 0.12,
  calming: 1 / 1000,
  // The sun glints on the water from this line down.
  glintTop: 220,
};
const town = {
  // It reaches this many lots from its middle, each this wide.
  lots: 8,
  lotWidth: 52,
  radius: 7.5,
  seaLevel: 190,
  steepness: 2.6,
  tilt: -0.24,
  towerChance: 0.12,
  towerWidth: 30,
  domeChance: 0.08,
};
/** A roof's reach and rise for its house's width, and a spire's for a tower. */
const roofs = { eaves: 0.55, pitch: 0.42, spire: 0.55, dome: 0.85 };
const windows = {
  chance: 0.6,
  top: 8,
  height: 9,
  storey: 18,
  mostStoreys: 5,
  // Two to a wall, at these shares of its width, and each of four strokes.
  columns: [-0.2, 0.2],
  strokes: [-1.5, -0.5, 0.5, 1.5],
};

const pyramid = new Mesh({
  positions: [0, -1, 0, -1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1],
  indices: [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1],
});
const params = {
  hill: { value: 270, min: 0, max: 330, step: 10 },
  turn: { value: 33, min: 0, max: 360, step: 1 },
  hatching: { value: 5, min: 3, max: 12, step: 0.5 },
};

sketch({
  title: 'Hill town',
  group: 'art',
  order: 4,
  description:
    'An island for a plotter with two pens. traceLines() finds the edges ' +
    'that can be seen, and hatches each wall by how far it faces from the ' +
    'light. Export the SVG: it has a layer for each pen.',
  params,
  seed: 1,
  size: [width, height],
  animate: false,
  cull: false,

  draw(studio) {
    const { p } = studio;
    p.background(paper);
    const { layers } = trace(studio);
    p.ortho(0, width, -height, 0);
    for (const { color, paths } of layers) {
      const ends = paths.flatMap((path) =>
        path.slice(1).flatMap((to, i) => [...path[i], 0, ...to, 0]),
      );
      rule(p, color, ends);
    }
  },
  svg: (studio) => trace(studio).toSVG({ paper: [297, 210], margin: 0 }),
});

function trace(studio: Studio<typeof params>) {
  const { p, memo } = studio;
  const { hill, turn, hatching } = studio.params;
  const scene = () => {
    const sunX = p.random([-1, 1]) * p.random(sun.nearest, sun.farthest);
    p.ortho(-width / 2, width / 2, -height / 2, height / 2, -2000, 4000);
    sunAndSea(p, sunX);
    p.ambientLight(60);
    p.directionalLight(255, 255, 255, -0.62 * Math.sign(sunX), 0.36, -0.7);
    p.rotateX(town.tilt);
    p.rotateY(p.radians(turn));
    island(p, hill);
  };
  const hatch = { spacing: hatching, angle: 60 };
  return memo('lines', [hill, turn, hatching], () =>
    p.traceLines(scene, { pen: 'fill', hatch, minLength: 2 }),
  );
}

/** Draws lines, given as the x, y and z of both ends of each. */
function rule(p: p5, pen: string, ends: number[]): void {
  const lines = { positions: new Float32Array(ends) };
  p.stroke(pen);
  p.model(new Mesh({ positions: [], indices: [], lines }));
  p.noStroke();
}

function sunAndSea(p: p5, sunX: number): void {
  const [glints, waves]: number[][] = [[], []];
  const dash = (from: number, to: number, y: number) =>
    [from, to].flatMap((x) => [x, y, backdrop]);

  for (let y = 2 - sun.radius; y < sun.radius; y += sun.lineGap) {
    const half = Math.sqrt(sun.radius ** 2 - y ** 2);
    glints.push(...dash(sunX - half, sunX + half, sun.y + y));
  }
  let y = sea.horizon;
  while (y < sea.shore) {
    let x = sea.left + p.random(-10, 10);
    while (x < sea.right) {
      const fromSun = Math.abs(x + 12 - sunX);
      const isGlint = y > sea.glintTop && fromSun < p.random(40, sun.radius);
      const end = x + p.random(6, 44);
      const swell = p.noise(end / 200 + 9, y / 7);
      const isWave = swell > sea.calm + y * sea.calming;
      if (isGlint) glints.push(...dash(x, end, y));
      else if (isWave) waves.push(...dash(x, end, y));
      const gap = p.random(2, 7);
      x = end + gap;
    }
    y += sea.lineGap + (y - sea.horizon) * sea.spread;
  }
  rule(p, red, glints);
  rule(p, ink, waves);
}

function island(p: p5, hill: number): void {
  const { lots, lotWidth } = town;
  for (let row = -lots; row <= lots; row++) {
    for (let column = -lots; column <= lots; column++) {
      // 0 at the summit, and 1 at a coast that the noise makes ragged.
      const ragged = 0.6 + p.noise(column / 3 + 20, row / 3 + 20);
      const out = (Math.hypot(column, row) / town.radius) * ragged;
      const isTower = p.random() < town.towerChance * (1 - out) || out === 0;
      const tower = isTower ? p.random(60, 100) : 0;
      const ground = hill * Math.exp(-town.steepness * out ** 1.5);
      const tall = ground + p.random(14, 50) + tower;
      if (out >= 1) continue;
      p.push();
      p.translate(lotWidth * column, town.seaLevel - tall, lotWidth * row);
      house(p, isTower ? town.towerWidth : p.random(33, 47), tall, tower);
      p.pop();
    }
  }
}

/** It hangs from its eaves, at the origin, down to the sea. */
function house(p: p5, wide: number, tall: number, tower: number): void {
  rule(p, ink, windowLines(p, wide, tall));
  p.translate(0, tall / 2, 0);
  p.fill(ink);
  p.box(wide, tall, wide);
  p.translate(0, -tall / 2, 0);

  // The roofs have a dimmer light, or the sun would leave them blank.
  p.noLights();
  p.ambientLight(40);
  p.directionalLight(255, 255, 255, 0.9, 0.1, -0.3);
  p.fill(red);
  const rise = tower ? tower * roofs.spire : wide * roofs.pitch;
  p.scale(wide * roofs.eaves, rise, wide * roofs.eaves);
  if (!tower && p.random() < town.domeChance) p.sphere(roofs.dome, 20, 12);
  else p.model(pyramid);
}

/** Fills the walls from the top storey down, as far as the house is tall. */
function windowLines(p: p5, wide: number, tall: number): number[] {
  // Just outside the wall, which would hide a line that lay in it.
  const out = 0.51 * wide;
  const walls = [
    (along: number, y: number) => [along, y, -out],
    (along: number, y: number) => [along, y, out],
    (along: number, y: number) => [-out, y, along],
    (along: number, y: number) => [out, y, along],
  ];
  // One more window for each 2.2 of height, above the lowest 20 or so.
  let room = tall / 2.2 - 9;
  const ends: number[] = [];
  for (let storey = 0; storey < windows.mostStoreys; storey++) {
    const top = windows.top + storey * windows.storey;
    for (const onWall of walls) {
      for (const column of windows.columns) {
        if (room-- <= 0) return ends;
        if (p.random() >= windows.chance) continue;
        // The outer strokes start lower, which makes an arch.
        for (const dx of windows.strokes)
          for (const y of [top + dx ** 2, top + windows.height])
            ends.push(...onWall(column * wide + dx, y));
      }
    }
  }
  return ends;
}
