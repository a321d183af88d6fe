import { Mesh, type FaceInfo } from 'p5.cull';
import { sketch } from 'p5.cull/studio';
import type p5 from 'p5';

const paper = '#f4eee2';
const palettes = {
  harbour: ['#24307e', '#0060b0', '#00998f', '#f2a900', '#e8442a', '#b0205a'],
  ember: ['#5c1450', '#c81e46', '#f0562a', '#f8a814', '#ee6a78', '#902060'],
  moss: ['#12466e', '#00705e', '#4a9a50', '#b4b414', '#d89010', '#5a7a30'],
};
/** How far along the palette each vessel is from its neighbour. */
const hueStep = 3.7;

/** Radii from foot to lip, as shares of the widest. */
const forms = [
  [0.8, 1, 1, 1, 1, 0.9, 0.25, 0.2, 0.2, 0.24],
  [0.45, 0.95, 1, 0.7, 0.25, 0.13, 0.11, 0.11, 0.11, 0.2],
  [0.35, 0.5, 0.7, 0.88, 1, 1, 0.85, 0.45, 0.25, 0.45],
  [0.4, 0.75, 0.93, 1, 1, 0.92, 0.75, 0.45, 0.16, 0.2],
];
/** How closely an outline follows its form. */
const crispness = 1.3;
const [narrowest, widest] = [58, 84];
/** A vessel within another is so much of its width and height. */
const [innerWidth, innerHeight] = [0.62, 0.72];
const [ribCounts, ribDepth] = [[7, 14, 14], 0.02];
const twists = [0, 0, -1.5, 2.5];
/** A vessel's grid. Its first rings lie below the table, as its reflection. */
const [around, rings, mirrored] = [56, 44, 8];

/** The vessels stand in these rows in turn. */
const rows = [
  { z: -200, height: 380 },
  { z: 200, height: 170 },
  { z: 0, height: 280 },
];
const [mostVessels, spacing, jitter] = [12, 86, 12];
/** In radians a second, in turn. */
const spins = [-1 / 9, 1 / 7];

/** The foot and the lip are this many times as thick. */
const rim = 2.2;
/** Even a face that is edge-on is only so dense. */
const leastSlant = 0.02;
/** Deep glass darkens by this share for each unit of depth, up to a limit. */
const [darkening, darkestDepth] = [0.1, 3];
const reflection = 0.5;

sketch({
  title: 'Still life in glass',
  group: 'art',
  order: 3,
  description:
    'Vessels within vessels, and no lights at all. A ray that meets glass at ' +
    'a slant goes through more of it, so each face is as dense as it is ' +
    'edge-on. depthSort() blends the layers from back to front.',
  params: {
    vessels: { value: 7, min: 1, max: mostVessels, step: 1 },
    nesting: { value: 2, min: 1, max: 4, step: 1 },
    density: { value: 0.16, min: 0.03, max: 0.6, step: 0.01 },
    palette: { value: 'harbour', options: ['harbour', 'ember', 'moss'] },
  },
  seed: 1,
  orbit: {
    radius: 275,
    pitch: 0.07,
    fov: 0.3,
    center: { x: 0, y: -150, z: 0 },
  },
  cull: false,

  draw({ p, params: { vessels, nesting, density, palette }, time, memo }) {
    const rgb = (hex: string) => [p.red(hex), p.green(hex), p.blue(hex)];
    const tints = palettes[palette].map(rgb);
    const firstHue = p.random(tints.length);
    const shelf = memo('shelf', [nesting], () =>
      Array.from({ length: mostVessels }, (_, i) => blow(p, i, nesting)),
    );
    p.background(paper);
    p.noStroke();
    p.depthSort();
    for (let i = 0; i < vessels; i++) {
      const stain = stainer(tints, Math.floor(firstHue + i * hueStep), density);
      const x = (i - (vessels - 1) / 2) * spacing + p.random(-jitter, jitter);
      p.push();
      p.translate(x, 0, rows[i % rows.length].z);
      p.rotateY(time * spins[i % spins.length]);
      p.model(shelf[i].paint(stain, p.eyePosition()));
      p.pop();
    }
  },
});

/** Colours a vessel's faces. Each layer takes the next tint. */
function stainer(tints: number[][], hue: number, density: number) {
  const color = [0, 0, 0, 0];
  return ({ index, facing }: FaceInfo) => {
    const row = Math.floor(index / (2 * around));
    const ring = row % rings;
    const tint = tints[(hue + Math.floor(row / rings)) % tints.length];
    // Mostly the cosine's square, which draws the outlines more boldly.
    const slant = 0.3 * Math.abs(facing) + 0.7 * facing ** 2;
    const thickness = ring === mirrored || ring === rings - 1 ? rim : 1;
    const depth = (density * thickness) / (slant + leastSlant);
    const shade = 1 - darkening * Math.min(depth, darkestDepth);
    const fade = ring < mirrored ? reflection * (ring / mirrored) ** 2 : 1;
    for (let k = 0; k < 3; k++) color[k] = tint[k] * shade;
    color[3] = 255 * (1 - Math.exp(-depth)) * fade;
    return color;
  };
}

/** A ribbed vessel with smaller ones inside. */
function blow(p: p5, place: number, nesting: number): Mesh {
  const form = forms[(place + p.random([0, 1])) % forms.length];
  const width = p.random(narrowest, widest);
  const height = rows[place % rows.length].height * p.random(0.75, 1.08);
  const ribs = p.random(ribCounts);
  const twist = p.random(twists);
  const [positions, indices]: number[][] = [[], []];
  for (let layer = 0; layer < nesting; layer++) {
    for (let ring = 0; ring <= rings; ring++) {
      const up = (ring - mirrored) / (rings - mirrored);
      const girth = width * outline(form, Math.abs(up)) * innerWidth ** layer;
      const y = -up * height * innerHeight ** layer;
      for (let step = 0; step <= around; step++) {
        const here = positions.length / 3;
        const above = here + around + 1;
        const angle = (p.TAU * step) / around;
        const radius = girth * (1 + ribDepth * Math.cos(ribs * angle));
        const turn = angle + twist * Math.abs(up);
        positions.push(radius * Math.sin(turn), y, radius * Math.cos(turn));
        if (ring < rings && step < around)
          indices.push(here, above, above + 1, here, above + 1, here + 1);
      }
    }
  }
  return new Mesh({ positions, indices });
}

/** The radius at a height from 0 to 1: a mean of the form's nearest ones. */
function outline(form: number[], up: number): number {
  let [sum, weights] = [0, 0];
  form.forEach((radius, k) => {
    const weight = Math.exp(-crispness * ((form.length - 1) * up - k) ** 2);
    sum += radius * weight;
    weights += weight;
  });
  return sum / weights;
}
