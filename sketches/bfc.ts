import type { Mesh } from 'p5.cull';
import { readMesh, toP5Axes } from 'p5.cull/models';
import { element, sketch } from 'p5.cull/studio';

const headers = ['CCW', 'CW', 'NOCERTIFY'] as const;
const palettes = ['classic', 'colorblind'] as const;
/** What orientationMaterial() paints with, for the key. */
const sides = ['front', 'back', 'unknown'];
const colors = {
  classic: { green: '#26cc40', red: '#f22626', blue: '#2e52ff' },
  colorblind: { blue: '#0073b3', orange: '#e69e00', grey: '#cccccc' },
};

/** The brick stands on y = 0, and −y is up. */
const source = (header: string, invertNext: boolean, mirror: boolean) =>
  `0 FILE model.ldr
1 16 0 0 0 ${mirror ? -1 : 1} 0 0 0 1 0 0 0 1 brick.dat

0 FILE brick.dat
0 !LDRAW_ORG Unofficial_Part
0 BFC ${header === 'NOCERTIFY' ? header : `CERTIFY ${header}`}
0 // Its own quads: the top and the rim
4 16 -20 -24 -20 20 -24 -20 20 -24 20 -20 -24 20
4 16 20 0 -20 -20 0 -20 -16 0 -16 16 0 -16
4 16 20 0 20 20 0 -20 16 0 -16 16 0 16
4 16 -20 0 20 20 0 20 16 0 16 -16 0 16
4 16 -20 0 -20 -20 0 20 -16 0 16 -16 0 -16
0 // The hollow: a box, seen from within
0 ${invertNext ? '' : '// '}BFC INVERTNEXT
1 16 0 0 0 16 0 0 0 20 0 0 0 16 box.dat
0 // The rest
1 16 0 0 0 20 0 0 0 24 0 0 0 20 walls.dat
1 16 0 0 0 1 0 0 0 1 0 0 0 1 tube.dat
1 16 -10 -24 10 1 0 0 0 1 0 0 0 1 stud.dat
1 16 10 -24 10 1 0 0 0 1 0 0 0 1 stud.dat
1 16 -10 -24 -10 1 0 0 0 1 0 0 0 1 stud.dat
1 16 10 -24 -10 1 0 0 0 1 0 0 0 1 old-stud.dat`;

const primitives = [
  turned('walls.dat', 'CERTIFY CCW', 4, [Math.SQRT2, Math.SQRT2], [0, -1]),
  turned('box.dat', 'CERTIFY CCW', 4, [Math.SQRT2, Math.SQRT2, 0], [0, -1, -1]),
  turned('tube.dat', 'CERTIFY CCW', 32, [6, 6, 8, 8], [-20, 0, 0, -20]),
  turned('stud.dat', 'CERTIFY CCW', 32, [6, 6, 0], [0, -4, -4]),
  turned('old-stud.dat', 'NOCERTIFY', 32, [6, 6, 0], [0, -4, -4]),
].join('\n');

const meshes = new Map<string, Mesh>();
const listing = element('pre', {
  style: 'margin: 0; overflow: auto; font-size: 11.5px; line-height: 1.75',
});

sketch({
  title: 'BFC',
  group: 'lessons',
  order: 5,
  description:
    'BFC, for back-face culling, is how an LDraw file says which way its ' +
    'faces point. The brick’s hollow is a box whose fronts point into the ' +
    'plastic, until INVERTNEXT turns it inside out. CW and CCW speak only ' +
    'for a file’s own polygons, while NOCERTIFY also leaves everything under ' +
    'it unknown. A mirror reverses every winding, and the reader undoes ' +
    'that: the unknown stud moves, and no colour changes.',
  params: {
    header: { value: 'CCW', options: headers, label: 'The part’s header' },
    invertNext: { value: false, label: 'INVERTNEXT' },
    mirror: false,
    palette: { value: 'classic', options: palettes },
  },
  orbit: { radius: 62, yaw: 0.55, pitch: 0.5, fov: 0.4 },
  cull: 'none',
  animate: false,

  // Reading is asynchronous and drawing is not, so each setting of the
  // switches is read beforehand.
  async setup({ params, side }) {
    for (const header of headers) {
      for (const bits of [0, 1, 2, 3]) {
        const text = source(header, bits % 2 === 1, bits > 1);
        meshes.set(
          text,
          toP5Axes(await readMesh(`${text}\n${primitives}`, 'model.mpd'), '-y'),
        );
      }
    }

    const switches: Record<number, (() => unknown) | undefined> = {
      1: () => (params.mirror = !params.mirror),
      5: () =>
        (params.header =
          headers[(headers.indexOf(params.header) + 1) % headers.length]),
      13: () => (params.invertNext = !params.invertNext),
    };
    const lines = source('CCW', true, false).split('\n');
    const button =
      'display: block; width: 100%; margin: 3px 0; padding: 3px 6px; ' +
      'text-align: left';
    const plain = 'min-height: 1lh; padding: 0 7px; color: var(--quiet)';
    listing.append(
      ...lines.map((_, i) =>
        switches[i]
          ? element('button', { onclick: switches[i], style: button })
          : element('div', { style: plain }),
      ),
    );
    side.style.minWidth = 'min(400px, 48vw)';
    side.append(
      element('h2', {}, 'Its source'),
      listing,
      element(
        'p',
        {},
        element(
          'small',
          {},
          'Press a framed line to change it. Of the five files that the ' +
            'part uses, all but old-stud.dat are certified.',
        ),
      ),
    );
  },

  draw({ p, params, orbit, overlay, report }) {
    const text = source(params.header, params.invertNext, params.mirror);
    const mesh = meshes.get(text)!;
    text
      .split('\n')
      .forEach((line, i) => (listing.children[i].textContent = line));

    p.background('#101110');
    p.orientationMaterial(params.palette);
    p.stroke(0);
    p.linePerspective(false);
    p.strokeWeight(1.5);

    // The same mesh twice, the second on its head. They stand in a row across
    // the view, wherever it is from.
    const eye = orbit.eye.sub(orbit.target);
    const yaw = Math.atan2(eye.x, eye.z);
    const [across, down] = p.width > p.height ? [31, 0] : [0, 36];
    for (const half of [-1, 1]) {
      p.push();
      p.translate(
        half * across * Math.cos(yaw),
        half * down,
        -half * across * Math.sin(yaw),
      );
      if (half > 0) p.rotateX(p.PI);
      p.translate(0, 13, 0);
      p.model(mesh);
      p.pop();
    }
    report('Two-sided faces', 2 * mesh.twoSided.filter(Boolean).length);
    overlay.innerHTML = key(colors[params.palette]);
  },
});

function key(palette: Record<string, string>): string {
  const entries = Object.entries(palette).map(
    ([name, color], i) =>
      `<span>
      <span style="color: ${color}">■</span> ${name}: ${sides[i]}</span>`,
  );
  return `
    <p style="position: absolute; inset: auto 0 0; display: flex; gap: 18px;
      justify-content: center">${entries.join('')}</p>`;
}

/**
 * A subfile: an outline turned about the y axis. Going up the outside gives
 * anticlockwise faces.
 */
function turned(
  name: string,
  bfc: string,
  sides: number,
  radii: number[],
  heights: number[],
): string {
  const lines = [`0 FILE ${name}`, `0 BFC ${bfc}`];
  const at = (ring: number, step: number) => {
    const angle = (2 * Math.PI * (step + 0.5)) / sides;
    const point = [
      radii[ring] * Math.cos(angle),
      heights[ring],
      radii[ring] * Math.sin(angle),
    ];
    return point.map((value) => value.toFixed(4)).join(' ');
  };
  for (let ring = 0; radii[ring] > 0; ring++) {
    for (let step = 0; step < sides; step++) {
      const edge = `${at(ring, step)} ${at(ring, step + 1)}`;
      lines.push(`2 24 ${edge}`);
      if (radii[ring + 1] === 0)
        lines.push(`3 16 ${edge} ${at(ring + 1, step)}`);
      if (!radii[ring + 1]) continue;
      const above = `${at(ring + 1, step + 1)} ${at(ring + 1, step)}`;
      lines.push(`4 16 ${edge} ${above}`);
      if (sides === 4)
        lines.push(`2 24 ${at(ring, step)} ${at(ring + 1, step)}`);
    }
  }
  return lines.join('\n');
}
