import type { Draw } from './tracing/scene.js';
import { surfaceFor } from '../../lib/p5/attach.js';
import { keptSide } from '../../lib/p5/cull.js';
import type { Renderer, Sketch, State } from '../../lib/p5/internals.js';
import { currentPieces, strokeSegments } from '../strokes/index.js';
import { readView } from '../../lib/p5/view.js';

export interface Recording {
  /** Of the canvas or the framebuffer, in p5's pixels. */
  readonly width: number;
  readonly height: number;
  /** In the order drawn. */
  readonly draws: Draw[];
}

/** What p5 keeps of the lights' colours: RGB triples. */
type Lit = State & Record<`${'directional' | 'point' | 'spot'}LightDiffuseColors`, number[]>;

/** The parts of a sketch that only recording needs. */
interface Running extends Sketch {
  readonly _renderer: Renderer & { _update(): void };
  readonly _setupDone?: boolean;
  readonly _inUserDraw?: boolean;
  push(): void;
  pop(): void;
}

/**
 * Runs `draw` and returns its shapes, and paints nothing and changes no setting. Left out: text, images, clip
 * masks, and what it draws into other framebuffers.
 */
export function record(target: Sketch, caller: string, draw: () => void): Recording {
  const surface = surfaceFor(target, caller);
  const sketch = target as Running;
  const { gl, renderer, adapter } = surface;
  const state = surface.state as Lit;
  const framebuffer = renderer.activeFramebuffer();
  const draws: Draw[] = [];

  const add = (content: Partial<Draw>): void => {
    if (surface.override || renderer._clipping || renderer.activeFramebuffer() !== framebuffer) return;
    const view = readView(state);
    // p5 shows a framebuffer with clip y pointing down.
    if (framebuffer)
      for (const matrix of [view.camera, view.toClip]) for (let y = 1; y < 16; y += 4) matrix[y] *= -1;
    draws.push({
      view,
      model: state.uModelMatrix.mat4.slice(),
      keptSide: surface.settings.cullFace === 'none' ? 0 : keptSide(surface.settings),
      fillColor: [...state.curFillColor],
      strokeColor: adapter.strokeWeight(renderer) > 0 ? [...state.curStrokeColor] : undefined,
      lightDirections: [...state.directionalLightDirections],
      lightPositions: [...state.pointLightPositions, ...state.spotLightPositions],
      lightColors: [
        ...state.directionalLightDiffuseColors,
        ...state.pointLightDiffuseColors,
        ...state.spotLightDiffuseColors,
      ],
      ambientColors: [...state.ambientLightColors],
      ...content,
    });
  };

  const outer = surface.recorder;
  surface.recorder = {
    fill(fill) {
      const mesh = surface.settings.cullFace === 'both' ? undefined : fill.mesh();
      if (mesh) add({ mesh, usesFillColor: fill.usesFillColor });
    },
    strokes: (geometry) =>
      add({ lines: strokeSegments(geometry, state.curStrokeColor, currentPieces(surface)) }),
    lines: ({ lines, conditionalLines }) => add({ lines, conditionalLines }),
  };
  // An empty scissor box stops what does not come through us: clears and text.
  const scissored = gl.isEnabled(gl.SCISSOR_TEST);
  const box: [number, number, number, number] = gl.getParameter(gl.SCISSOR_BOX);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 0, 0);
  sketch.push();
  try {
    // Between frames, as in keyPressed(), the last frame's transforms and lights are still in force.
    if (sketch._setupDone && !sketch._inUserDraw && !framebuffer) sketch._renderer._update();
    draw();
  } finally {
    sketch.pop();
    surface.recorder = outer;
    gl.scissor(...box);
    if (!scissored) gl.disable(gl.SCISSOR_TEST);
  }
  const { width, height } = framebuffer ?? renderer;
  return { width, height, draws };
}
