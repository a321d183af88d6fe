import type p5 from 'p5';
import { Mesh, Vector3f, type CullFace } from 'p5.cull';
import { element, sketch, type Orbit } from 'p5.cull/studio';

const modes = ['none', 'back', 'front', 'both'] as const;
const size = 100;
/** The camera circles the first cube, so zooming leads into it. */
const second = new Vector3f(165, 0, -25);

let dice: p5.Image;
let modeButtons: HTMLElement[];
let counter: p5.Framebuffer;
let flights = 0;

sketch({
  title: 'Cull modes',
  group: 'lessons',
  order: 2,
  description:
    'Cull the backs of a closed solid and nothing changes but the work; cull ' +
    'its fronts and you look into it. Swapping frontFace or reversing the ' +
    'data exchanges the two, and doing both changes nothing. While the ' +
    'canvas has the focus, Tab steps through the modes. Esc or Shift+Tab ' +
    'leaves it.',
  params: {
    cullFace: { value: 'back', options: modes, label: 'cullFace' },
    frontFace: { value: 'cw', options: ['cw', 'ccw'], label: 'frontFace' },
    reversed: { value: false, label: 'Reverse the data' },
    exempt: { value: true, label: 'Exempt the floor' },
  },
  orbit: { radius: 192, yaw: 0.5, pitch: 0.45 },
  cull: false,
  animate: false,

  key({ params }, { key, shiftKey, target }) {
    if (key === 'Escape') (target as HTMLElement).blur();
    if (key !== 'Tab' || shiftKey) return false;
    params.cullFace =
      modes[(modes.indexOf(params.cullFace) + 1) % modes.length];
    return true;
  },

  setup({ p, params, orbit, overlay }) {
    counter = p.createFramebuffer({
      width: 1,
      height: 1,
      density: 1,
      antialias: false,
    });
    dice = makeDice(p);
    const button = (label: string, onclick: () => unknown) =>
      element('button', { onclick }, label);
    const row = (edge: string, buttons: HTMLElement[]) =>
      element(
        'div',
        {
          style: `position: absolute; ${edge}: 10px; width: 100%;
            display: flex; gap: 6px; justify-content: center`,
        },
        ...buttons,
      );
    modeButtons = modes.map((mode) =>
      button(mode, () => (params.cullFace = mode)),
    );
    overlay.append(
      row('top', modeButtons),
      row('bottom', [
        button('Outside', () => fly(orbit, 0.45, 560)),
        button('Inside a cube', () => fly(orbit, 0.3, 42)),
        button('Under the floor', () => fly(orbit, -0.4, 620)),
      ]),
    );
  },

  draw({ p, params, orbit, side, memo, report, uncounted }) {
    const { cullFace, frontFace, reversed, exempt } = params;
    const [cube, floor] = memo('meshes', [reversed], () =>
      [makeCube(p), makeFloor(p)].map((mesh) =>
        reversed ? mesh.flip() : mesh,
      ),
    );
    const drawCubes = (culled: CullFace) => {
      p.push();
      p.noStroke();
      p.cullFace(culled);
      p.frontFace(frontFace);
      p.model(cube);
      p.translate(second.x, second.y, second.z);
      p.rotateY(-1.75);
      p.model(cube);
      p.pop();
    };

    const { eye, target } = orbit;
    const inputs = [
      cube,
      cullFace,
      frontFace,
      p.width,
      p.height,
      JSON.stringify([eye, target]),
    ];
    const [shaded, passed] = memo('counts', inputs, () =>
      uncounted(() =>
        [false, true].map((depthTest) =>
          countFragments(p, orbit, depthTest, drawCubes, cullFace),
        ),
      ),
    );

    p.background('#101110');
    look(p, orbit);
    p.push();
    p.noStroke();
    p.cullFace(exempt ? 'none' : cullFace);
    p.frontFace(frontFace);
    uncounted(() => p.model(floor));
    p.pop();
    p.texture(dice);
    drawCubes(cullFace);

    modeButtons.forEach((button, i) => {
      button.ariaPressed = String(modes[i] === cullFace);
      button.style.cssText =
        modes[i] === cullFace
          ? 'background: var(--front); color: var(--stage)'
          : '';
    });
    report('Fragments, no culling', shaded[0]);
    report('Fragments, this mode', shaded[1]);
    const bar = (label: string, count: number, color: string) => `
      <p>${label}
        <span style="float: right">${count.toLocaleString('en')}</span>
        <span style="display: block; height: 8px; background: ${color};
          width: ${(100 * count) / (shaded[0] || 1)}%"></span></p>`;
    const bars = ([all, kept]: number[]) =>
      bar('No culling', all, 'var(--quiet)') +
      bar(`<code>cullFace('${cullFace}')</code>`, kept, 'var(--front)');
    side.innerHTML = `
      <h2>Fragments shaded</h2>${bars(shaded)}
      <p><small>A ray that enters a closed solid also leaves it, so from
        outside half of its fragments are backs. From inside, all
        are.</small></p>
      <h2>If depth is tested first</h2>${bars(passed)}
      <p><small>Most GPUs skip a fragment that lies behind what is already
        drawn. How many depends on the order of the faces.</small></p>
      <p><small>Counted by GL, for the cubes alone, at
        ${p.width}&nbsp;×&nbsp;${p.height}: each fragment adds 1 to its
        pixel.</small></p>`;
  },
});

/**
 * Draws the cubes off screen with additive blending: in red without culling,
 * and in green with it.
 */
function countFragments(
  p: p5,
  orbit: Orbit,
  depthTest: boolean,
  drawCubes: (culled: CullFace) => void,
  culled: CullFace,
): number[] {
  const gl = p.drawingContext as WebGL2RenderingContext;
  if (counter.width !== p.width || counter.height !== p.height)
    counter.resize(p.width, p.height);
  counter.draw(() => {
    p.clear();
    look(p, orbit);
    p.blendMode(p.ADD);
    if (!depthTest) gl.disable(gl.DEPTH_TEST);
    p.fill(1, 0, 0);
    drawCubes('none');
    p.clearDepth();
    p.fill(0, 1, 0);
    drawCubes(culled);
    gl.enable(gl.DEPTH_TEST);
  });
  counter.loadPixels();
  const { pixels } = counter;
  let [red, green] = [0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    red += pixels[at];
    green += pixels[at + 1];
  }
  return [red, green];
}

/**
 * The orbit camera. From afar it looks between the cubes, and from close by
 * its lens widens.
 */
function look(p: p5, { eye, target }: Orbit): void {
  const far = p.constrain(p.norm(eye.sub(target).mag(), size, 5 * size), 0, 1);
  const aspect = p.width / p.height;
  p.perspective(
    2 * Math.atan(p.lerp(1.1, 0.365, far) / Math.min(1, aspect)),
    aspect,
    2,
    20_000,
  );
  p.camera(eye.x, eye.y, eye.z, target.x, target.y, target.z, 0, 1, 0);
  p.translate((-far * second.x) / 2, -far * 25, (-far * second.z) / 2);
}

async function fly(
  orbit: Orbit,
  pitch: number,
  distance: number,
): Promise<void> {
  const flight = ++flights;
  if (orbit.target.mag() > 0) orbit.reset();
  const start = performance.now();
  const duration = matchMedia('(prefers-reduced-motion)').matches ? 1 : 1200;
  for (let done = 0; done < 1;) {
    await new Promise(requestAnimationFrame);
    if (flight !== flights) return;
    const now =
      (1 -
        Math.cos(
          Math.PI * Math.min(1, (performance.now() - start) / duration),
        )) /
      2;
    const share = (now - done) / (1 - done);
    const { eye } = orbit;
    orbit.turn(0, (pitch + Math.asin(eye.y / eye.mag())) * share);
    orbit.zoom((eye.mag() / distance) ** share);
    done = now;
  }
}

function makeDice(p: p5): p5.Image {
  const sheet = p.createGraphics(6 * 512, 512);
  sheet.pixelDensity(1);
  sheet.noStroke();
  sheet.textFont('serif', 380);
  sheet.textAlign(p.CENTER, p.CENTER);
  ['#8fd694', '#4f9d8c', '#e8846f', '#e0b55c', '#efe9d6', '#7f9be0'].forEach(
    (color, i) => {
      sheet.fill(color);
      sheet.square(i * 512, 0, 512);
      sheet.fill('#ffffff30');
      sheet.circle(i * 512 + 256, 256, 440);
      sheet.fill('#1b201c');
      sheet.text(i + 1, i * 512 + 256, 256);
    },
  );
  return sheet.get();
}

/** Six squares with their fronts outward, each with a sixth of the texture. */
function makeCube(p: p5): Mesh {
  const cube = Mesh.from(
    p.buildGeometry(() => {
      for (let face = 0; face < 6; face++) {
        p.push();
        if (face < 4) p.rotateY(face * p.HALF_PI);
        else p.rotateX(face === 4 ? p.HALF_PI : -p.HALF_PI);
        p.translate(0, 0, size / 2);
        p.plane(size);
        p.pop();
      }
    }),
  );
  const uvs = cube.uvs!.map((value, i) =>
    i % 2 ? value : (value + Math.floor(i / 8)) / 6,
  );
  return cube.with({ uvs, colors: undefined });
}

/**
 * Tiles that face up. They enclose nothing, so both their sides can be seen:
 * hence the exemption.
 */
function makeFloor(p: p5): Mesh {
  const tiles = p.buildGeometry(() => {
    p.translate(second.x / 2, size / 2 + 1, second.z / 2);
    p.rotateX(p.HALF_PI);
    for (let x = -4; x <= 4; x++) {
      for (let y = -4; y <= 4; y++) {
        if (Math.hypot(x, y) > 4.5) continue;
        p.fill((x + y) % 2 ? '#2b2f2a' : '#3d423b');
        p.square(x * 40 - 18.5, y * 40 - 18.5, 37);
      }
    }
  });
  return Mesh.from(tiles);
}
