import { findEye, multiply } from '../mesh/matrix.js';
import type { State } from './internals.js';

/** How the current draw is seen. */
export interface View {
  /** Projection × view. */
  readonly camera: Float64Array;
  /** Projection × view × model. */
  readonly toClip: Float64Array;
  /** In model coordinates, with w = 0 under a parallel projection. */
  readonly eye: Float64Array;
  /** Whether fronts run clockwise in GL's window coordinates. A mirror or a framebuffer turns that round. */
  frontsRunClockwise: boolean;
  /** Under scale(1, 1, 0) nothing says whether the model is mirrored, and so which side is the front. */
  isFlat: boolean;
}

export function createView(): View {
  return {
    camera: new Float64Array(16),
    toClip: new Float64Array(16),
    eye: new Float64Array(4),
    frontsRunClockwise: true,
    isFlat: false,
  };
}

/** Reads p5's matrices into `view`. */
export function readView(
  state: Pick<State, 'uPMatrix' | 'uViewMatrix' | 'uModelMatrix'>,
  view: View = createView(),
): View {
  multiply(state.uPMatrix.mat4, state.uViewMatrix.mat4, view.camera);
  multiply(view.camera, state.uModelMatrix.mat4, view.toClip);
  const determinant = findEye(view.toClip, view.eye);
  view.frontsRunClockwise = determinant >= 0;
  view.isFlat = !determinant;
  return view;
}
