// Each method gets a sketch and a GL context of its own, so that none evicts another's buffers or
// confuses what 'auto' has learnt.
import type p5 from 'p5';
import { visible, type Mesh } from '../../lib/index.js';
import { AMBIENT, BACKGROUND, FIELD_OF_VIEW, FILL, SUN, type CameraPath } from './camera-path.js';
import type { Method } from './methods.js';
import { release, type Contender } from './race.js';

export async function contenderFor(
  P5: typeof p5,
  method: Method,
  model: Mesh,
  path: CameraPath,
  draw = (p: p5, mesh: Mesh): void => p.model(mesh),
): Promise<Contender> {
  // What the library precomputes it keeps for the Mesh. With a Mesh of its own, each method pays for that.
  const mesh = model.with({});
  const contender = await sketchContender(P5, method, path, (p, frame) => {
    setScene(p, path, frame);
    if (method === 'lit') p.fastLighting();
    else if (method !== 'plain') p.fastDrawing();
    if (method === 'hack') return drawByHand(p, mesh);
    if (method !== 'plain' && method !== 'lit' && method !== 'none') {
      p.cullFace('back');
      p.cullMethod(method);
    }
    draw(p, mesh);
  });
  return { ...contender, learns: method === 'auto' };
}

/** A real sketch, on a canvas that is not on the page, whose frames are drawn on request. */
export async function sketchContender(
  P5: typeof p5,
  name: string,
  { width, height, antialias }: Pick<CameraPath, 'width' | 'height' | 'antialias'>,
  draw: (p: p5, frame: number) => void,
): Promise<Contender & { p: p5 }> {
  let wanted: number | undefined;
  const p = await new Promise<p5>((resolve, reject) => {
    new P5((sketch: p5) => {
      sketch.setup = () => {
        try {
          sketch.createCanvas(width, height, sketch.WEBGL);
          const first = sketch.drawingContext as WebGL2RenderingContext;
          sketch.setAttributes('antialias', antialias);
          if (sketch.drawingContext !== first) release(first);
          sketch.pixelDensity(1);
        } catch (error) {
          reject(error);
        }
        sketch.noLoop();
      };
      // p5 draws once by itself, and then the sketch is ready.
      sketch.draw = () => (wanted === undefined ? void setTimeout(resolve, 0, sketch) : draw(sketch, wanted));
    }, document.createElement('div'));
  });
  return {
    name,
    p,
    gl: p.drawingContext as WebGL2RenderingContext,
    async draw(frame) {
      wanted = frame;
      await p.redraw();
    },
    // A benchmark's p5 may be without the library.
    stats: () => p.cullStats?.() ?? { submitted: 0, tests: 0 },
    remove: () => p.remove(),
  };
}

export function setScene(p: p5, path: CameraPath, frame: number): void {
  const { eye, target, light } = path.shot(frame);
  p.background(...BACKGROUND);
  p.perspective(FIELD_OF_VIEW, path.width / path.height, path.near, path.far);
  p.camera(...eye, ...target, 0, 1, 0);
  p.ambientLight(AMBIENT);
  p.directionalLight(SUN, SUN, SUN, ...light);
  p.noStroke();
  p.fill(...FILL);
}

/** The original hack: test each face, and give those that pass to `vertex()`. */
function drawByHand(p: p5, mesh: Mesh): void {
  const { indices, normals, colors } = mesh;
  const eye = p.eyePosition();
  let color = -1;
  p.beginShape(p.TRIANGLES);
  for (let face = 0; face < mesh.faceCount; face++) {
    const corners = mesh.face(face);
    if (!mesh.twoSided[face] && !visible(eye, corners)) continue;
    corners.forEach(({ x, y, z }, corner) => {
      const at = indices[face * 3 + corner];
      // fill() is slow, and nobody would call it for a colour that is already set.
      if (colors && (color < 0 || [0, 1, 2, 3].some((k) => colors[at * 4 + k] !== colors[color + k]))) {
        color = at * 4;
        p.fill(colors[color], colors[color + 1], colors[color + 2], colors[color + 3]);
      }
      if (normals) p.normal(normals[at * 3], normals[at * 3 + 1], normals[at * 3 + 2]);
      p.vertex(x, y, z);
    });
  }
  p.endShape();
}
