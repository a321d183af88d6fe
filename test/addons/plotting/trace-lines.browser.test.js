import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openP5Page, p5Lines, sharedBrowser } from '../../support/browser.js';
import { distanceTo, inkOf, segmentsOf } from './scenes.js';

const SIZE = 240;

let browser;
beforeAll(async () => (browser = await sharedBrowser()));
const pages = [];
const open = async (line) => pages[pages.push(await openP5Page(browser, { line })) - 1];
afterAll(() => Promise.all(pages.map((page) => page.close())));

const tilted = 'p.rotateX(-0.5); p.rotateY(0.6);';

/** Stroked in black on white, so that GL's own depth test removes the hidden lines. */
const stroked = {
  'boxes and a line through them': `${tilted} p.box(90); p.translate(50, -30, 40); p.box(60); p.line(-150, 20, -20, 60, 0, 0);`,
  'wireframe solids': `${tilted} p.torus(60, 22, 10, 6); p.translate(0, 0, 30); p.sphere(40, 7, 5);`,
  'ortho()': `p.ortho(); ${tilted} p.box(150, 30, 90); p.box(40, 140, 40);`,
  'a camera among boxes that cross its near plane and frame': `
    p.camera(30, -60, 120, 0, 0, 0); p.perspective(1.2, 1, 60, 320);
    for (let i = 0; i < 12; i++) { p.push(); p.translate((i % 3) * 90 - 70, 0, 90 - (i >> 2) * 110); p.box(45, 70, 45); p.pop(); }`,
  'culled fronts in a mirror': `p.cullFace('front'); p.scale(-1, 1, 1); ${tilted} p.box(120); p.translate(0, 0, -90); p.box(40);`,
  'a flat drawing with curves and a concave polygon': `
    p.rect(-100, -100, 110, 110); p.circle(10, 10, 110);
    p.beginShape(); for (const v of [[0, 0], [100, -80], [60, 0], [100, 70]]) p.vertex(...v); p.endShape(p.CLOSE);
    p.noFill(); p.bezier(-110, 90, -50, 30, 0, 150, 110, 100);`,
  'built geometry': `const g = p.buildGeometry(() => { p.box(80); p.translate(40, -30, 30); p.box(70); }); ${tilted} p.model(g);`,
  'a Mesh with edge and conditional lines': `
    const mesh = new Cull.Mesh({
      positions: [-50, -50, 20, 50, -50, 20, 0, 60, 20], indices: [0, 1, 2],
      lines: { positions: new Float32Array([-100, 0, 0, 100, 10, 0]) },
      conditionalLines: { positions: new Float32Array([80, -90, 0, 80, -20, 0, 60, 0, 9, 60, 0, -9, -80, -90, 0, -80, -20, 0, -90, 0, 0, -70, 0, 0]) },
    });
    p.model(mesh);`,
};

describe.each(Object.keys(p5Lines))('p5 %s', (line) => {
  let page;
  beforeAll(async () => {
    page = await open(line);
    await page.evaluate(
      (size) =>
        new Promise((ready) => {
          window.p = new p5((p) => {
            p.setup = () => {
              p.pixelDensity(1);
              p.createCanvas(size, size, p.WEBGL);
              p.noLoop();
            };
            p.draw = () => (window.frame ?? ready)();
          });
        }),
      SIZE,
    );
  });

  /** Runs code within a frame. It sees `scene()` and `pixels()`, a 24-bit number for each. */
  const inFrame = (scene, code) =>
    page.evaluate(`new Promise((resolve, reject) => {
      const scene = () => { ${scene} };
      const pixels = () => (p.loadPixels(), Array.from(new Uint32Array(p.pixels.buffer), (rgba) => rgba & 0xffffff));
      window.frame = () => {
        p.push();
        try { p.background(255); resolve((() => { ${code} })()); } catch (error) { reject(error); }
        p.pop();
      };
      setTimeout(() => p.redraw());
    })`);
  const trace = (scene, options = '{}') =>
    inFrame(scene, `const { paths, layers } = p.traceLines(scene, ${options}); return { paths, layers };`);
  const traceAndPaint = (scene, options) =>
    inFrame(
      scene,
      `const { paths } = p.traceLines(scene, ${options}); scene(); return { paths, picture: pixels() };`,
    );

  /** Nearly all of the marked pixels lie on a path, and nearly all of the paths on marked pixels. */
  function expectMatch(paths, isMarked) {
    const ink = segmentsOf(paths);
    const marked = [];
    for (let y = 1; y < SIZE - 1; y++)
      for (let x = 1; x < SIZE - 1; x++) if (isMarked(y * SIZE + x)) marked.push([x + 0.5, y + 0.5]);
    const along = ink.flatMap(([a, b]) => {
      const count = Math.ceil(inkOf([[a, b]]));
      return Array.from({ length: count }, (_, i) => a.map((x, k) => x + ((b[k] - x) * (i + 0.5)) / count));
    });
    const isOffMarks = ([x, y]) => !marked.some(([u, v]) => Math.abs(u - x) < 2 && Math.abs(v - y) < 2);
    expect(marked.length).toBeGreaterThan(150);
    expect(marked.filter((pixel) => distanceTo(ink, pixel) > 2).length / marked.length).toBeLessThan(0.01);
    expect(along.filter(isOffMarks).length / along.length).toBeLessThan(0.01);
  }

  test.each(Object.keys(stroked))('strokes are where GL draws them: %s', async (name) => {
    const only = '{ silhouettes: false, creases: false, borders: false, intersections: false }';
    const { paths, picture } = await traceAndPaint(
      `p.strokeWeight(1.5); p.linePerspective(false); ${stroked[name]}`,
      only,
    );
    expectMatch(paths, (at) => (picture[at] & 255) < 190);
  });

  test('silhouettes and intersections are where one solid gives way to another in GL', async () => {
    const scene = `p.noStroke(); ${tilted}
      p.fill(255, 0, 0); p.sphere(60);
      p.fill(0, 255, 0); p.translate(45, 0, 20); p.ellipsoid(70, 25, 30);
      p.fill(0, 0, 255); p.translate(-60, 30, 0); p.box(50, 110, 70);`;
    const { paths, picture } = await traceAndPaint(scene, '{ creases: false }');
    expectMatch(paths, (at) => picture[at] !== picture[at + 1] || picture[at] !== picture[at + SIZE]);
  });

  test('hatching is denser where GL shades darker', async () => {
    const scene =
      'p.noStroke(); p.directionalLight(255, 255, 255, 1, 1, -1); p.pointLight(30, 30, 30, 300, 300, 300); p.sphere(100);';
    const { paths, picture } = await traceAndPaint(scene, '{ hatch: { spacing: 6 }, silhouettes: false }');
    const ink = segmentsOf(paths);
    const bands = [[], [], []];
    picture.forEach((color, at) => {
      const pixel = [(at % SIZE) + 0.5, Math.floor(at / SIZE) + 0.5];
      if (at % 7 || Math.hypot(pixel[0] - SIZE / 2, pixel[1] - SIZE / 2) > 95) return;
      const brightness = (color & 255) / 255 / 0.73;
      const band = brightness > 0.85 ? 0 : Math.abs(brightness - 0.7) < 0.06 ? 1 : brightness < 0.2 ? 2 : -1;
      bands[band]?.push(distanceTo(ink, pixel) < 0.5);
    });
    // Lines a pixel wide cover none, a sixth, and, crossed at 3 pixels, five ninths.
    const covered = bands.map((band) => band.filter(Boolean).length / band.length);
    expect(covered).toEqual([0, expect.closeTo(1 / 6, 1), expect.closeTo(5 / 9, 1)]);
  });

  test('a cube from a corner gives nine edges, with strokes or without, and a box inside it none', async () => {
    for (const setting of ['', 'p.noStroke();', "p.cullFace('back');"]) {
      expect(segmentsOf((await trace(`${setting} ${tilted} p.box(100); p.box(60);`)).paths).length).toBe(9);
    }
  });

  test("p5's round solids have no seams", async () => {
    const pathsOf = async (solid) => (await trace(`p.noStroke(); p.rotateX(-0.9); p.${solid};`)).paths.length;
    expect([
      await pathsOf('sphere(80)'),
      await pathsOf('cone(60, 120)'),
      await pathsOf('cylinder(50, 90)'),
    ]).toEqual([1, 1, 1]);
  });

  test('each stroke colour is a pen, also from vertex to vertex, and a point is a dot', async () => {
    const { layers } = await trace(`
      p.stroke('#ff8000'); p.point(20, 30, 0);
      p.beginShape(p.LINES);
      p.stroke('lime'); p.vertex(0, 0); p.vertex(50, 0);
      p.stroke(0, 0, 255); p.vertex(0, 9); p.vertex(50, 9);
      p.endShape();`);
    expect(layers.map(({ color }) => color)).toEqual(['#00ff00', '#ff8000', '#0000ff']);
    expect(layers[1].paths[0].flat().map(Math.round)).toEqual([140, 150, 140, 150]);
  });

  test('the pen option takes what color() takes, or the fill', async () => {
    const penFor = async (pen, shape = 'p.box(50);') =>
      (await trace(`p.noStroke(); p.fill(10, 20, 30); ${shape}`, `{ pen: ${pen} }`)).layers[0].color;
    expect(await penFor("'teal'")).toBe('#008080');
    expect(await penFor('p.color(1, 2, 3)')).toBe('#010203');
    expect(await penFor('[4, 5, 6]')).toBe('#040506');
    expect(await penFor('128')).toBe('#808080');
    expect(await penFor("'fill'")).toBe('#0a141e');
    expect(await penFor("'fill'", 'p.model(p.buildGeometry(() => p.box(50)));')).toBe('#0a141e');
  });

  test('paints nothing and leaves no setting behind, even if the drawing throws', async () => {
    const code = `
      const paint = () => (p.background(255), p.box(60), pixels().join());
      const before = paint();
      try { p.traceLines(scene); } catch (error) { if (error !== 'oops') throw error; }
      return [pixels().join() === before, paint() === before];`;
    const scene = `p.background(0); p.fill('red'); ${tilted} p.box(100); p.point(90, 90); throw 'oops';`;
    expect(await inFrame(scene, code)).toEqual([true, true]);
  });

  test('between frames, it starts as a frame does', async () => {
    const scene = `p.lights(); ${tilted} p.box(100);`;
    const { paths } = await trace(scene, '{ hatch: true }');
    await page.evaluate(`window.frame = () => { ${scene} }; p.redraw();`);
    expect(await page.evaluate(`p.traceLines(() => { ${scene} }, { hatch: true }).paths`)).toEqual(paths);
  });

  test('gives the same lines in a framebuffer and a p5.Graphics', async () => {
    const [canvas, ...others] = await inFrame(
      '',
      `const trace = (p) => p.traceLines(() => { p.cullFace('back'); p.translate(20, -40); ${tilted} p.box(70); }).paths;
      const onCanvas = trace(p);
      const buffer = p.createFramebuffer();
      buffer.begin();
      const inBuffer = trace(p);
      buffer.end();
      return [onCanvas, inBuffer, trace(p.createGraphics(p.width, p.height, p.WEBGL))];`,
    );
    for (const paths of others) {
      expect(inkOf(paths)).toBeCloseTo(inkOf(canvas), 2);
      for (const point of paths.flat()) expect(distanceTo(segmentsOf(canvas), point)).toBeLessThan(0.01);
    }
  });

  test('the SVG is well-formed, and a browser gives it the size of the paper', async () => {
    const result = await inFrame(
      `${tilted} p.box(100);`,
      `const svg = new DOMParser().parseFromString(p.traceLines(scene).toSVG(), 'image/svg+xml').documentElement;
      const mode = svg.firstElementChild.getAttributeNS('http://www.inkscape.org/namespaces/inkscape', 'groupmode');
      return [svg.width.baseVal.valueAsString, mode, svg.querySelectorAll('path').length];`,
    );
    expect(result).toEqual(['210mm', 'layer', 2]);
  });

  test('says what is wrong', async () => {
    await expect(inFrame('', 'p.traceLines()')).rejects.toThrow(/p5.cull: .*function/);
    await expect(inFrame('', 'p.createGraphics(9, 9).traceLines(scene)')).rejects.toThrow(
      /needs a WEBGL canvas/,
    );
    expect(page.errors).toEqual([]);
  });
});

test.each(Object.keys(p5Lines))(
  'the sketch in the manual saves an SVG in global mode, on p5 %s',
  async (line) => {
    const manual = await readFile(new URL('../../../docs/lines.md', import.meta.url), 'utf8');
    const page = await open(line);
    await page.addScriptTag({ content: /```js\n(.*?)```/s.exec(manual)[1] });
    await page.evaluate('void new p5()');
    await page.waitForFunction('window.frameCount > 1', null, { timeout: 120_000 });
    const [download] = await Promise.all([
      page.waitForEvent('download', { timeout: 120_000 }),
      page.keyboard.press('s'),
    ]);
    const svg = await readFile(await download.path(), 'utf8');
    expect(download.suggestedFilename()).toBe('plot.svg');
    expect(svg.match(/<path /g).length).toBeGreaterThan(100);
    expect(page.errors).toEqual([]);
    await page.close();
  },
);
