// What every contender has to draw: the camera and the light at each frame.
import { boundsOf } from '../../lib/mesh/bounds.js';
import type { Mesh } from '../../lib/mesh/mesh.js';

/** Around the model, still while the light moves, or walking about within it. */
export type Camera = 'orbit' | 'still' | 'inside';

type Triple = [number, number, number];

export interface Shot {
  eye: Triple;
  target: Triple;
  /** The way that the light travels. */
  light: Triple;
}

export interface CameraPath {
  width: number;
  height: number;
  antialias: boolean;
  camera: Camera;
  near: number;
  far: number;
  shot(frame: number): Shot;
}

export interface PathOptions extends Pick<CameraPath, 'width' | 'height' | 'antialias' | 'camera'> {
  /** Radians a frame. The default is that of the original hack's camera. */
  spin?: number;
}

export const FIELD_OF_VIEW = (50 * Math.PI) / 180;
export const BACKGROUND: Triple = [16, 17, 16];
export const FILL: Triple = [236, 226, 205];
export const AMBIENT = 84;
export const SUN = 235;

const PITCH = 0.4;
const FIRST_YAW = 0.55;

export function cameraPathOf(mesh: Mesh, { spin = 0.01, ...options }: PathOptions): CameraPath {
  const radius = radiusOf(mesh);
  const sun = (yaw: number): Triple => [-0.7 * Math.sin(yaw), 0.7, -0.7 * Math.cos(yaw)];

  if (options.camera === 'inside') {
    const { x, y, z, room } = clearing(mesh);
    // Toward the middle and nearly along an axis, where a built scene has its longest views.
    const heading = Math.round(Math.atan2(x, z) / (Math.PI / 2)) * (Math.PI / 2) - 0.15;
    const shot = (frame: number): Shot => {
      const yaw = heading + frame * spin;
      const eye: Triple = [x + (room / 2) * Math.sin(yaw), y, z + (room / 2) * Math.cos(yaw)];
      return { eye, target: [x, y, z], light: sun(heading + 0.6) };
    };
    return { ...options, near: radius / 200, far: radius * 2, shot };
  }

  // Just far enough that the whole model is in view from every side.
  const distance = radius / Math.sin(FIELD_OF_VIEW / 2);
  const still = options.camera === 'still';
  const shot = (frame: number): Shot => {
    const yaw = FIRST_YAW + (still ? 0 : frame * spin);
    const level = distance * Math.cos(PITCH);
    return {
      eye: [level * Math.sin(yaw), -distance * Math.sin(PITCH), level * Math.cos(yaw)],
      target: [0, 0, 0],
      light: sun(yaw - (still ? Math.cos(frame * 0.05) : 0.7)),
    };
  };
  return { ...options, near: distance / 10, far: distance * 2, shot };
}

function radiusOf({ positions }: Mesh): number {
  let most = 0;
  for (let at = 0; at < positions.length; at += 3) {
    most = Math.max(most, positions[at] ** 2 + positions[at + 1] ** 2 + positions[at + 2] ** 2);
  }
  return Math.sqrt(most) || 1;
}

const GRID = 64;

/**
 * The roomiest place in the middle of a model, a fifth of the way up. A camera buried in a wall would see
 * nothing, which would flatter any method that drops hidden faces.
 */
function clearing({ positions, indices }: Mesh): { x: number; y: number; z: number; room: number } {
  const box = boundsOf(positions);
  const y = box[4] - (box[4] - box[1]) / 5;
  const cell = Math.max(box[3] - box[0], box[5] - box[2]) / GRID || 1;
  const taken = new Set<number>();
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [indices[at] * 3, indices[at + 1] * 3, indices[at + 2] * 3];
    const least = (k: number) => Math.min(positions[a + k], positions[b + k], positions[c + k]);
    const most = (k: number) => Math.max(positions[a + k], positions[b + k], positions[c + k]);
    if (least(1) > y || most(1) < y) continue;
    for (let i = Math.floor((least(0) - box[0]) / cell); i <= (most(0) - box[0]) / cell; i++) {
      for (let j = Math.floor((least(2) - box[2]) / cell); j <= (most(2) - box[2]) / cell; j++) {
        taken.add(i * 2 * GRID + j);
      }
    }
  }
  let best = { x: 0, y, z: 0, room: 0 };
  for (let step = 0; step < 17 * 17; step++) {
    const i = ((box[3] - box[0]) / cell) * (0.3 + (step % 17) / 40);
    const j = ((box[5] - box[2]) / cell) * (0.3 + Math.floor(step / 17) / 40);
    let room = GRID / 4;
    for (const key of taken) {
      room = Math.min(room, Math.hypot(Math.floor(key / (2 * GRID)) + 0.5 - i, (key % (2 * GRID)) + 0.5 - j));
    }
    if (room * cell > best.room) best = { x: box[0] + i * cell, y, z: box[2] + j * cell, room: room * cell };
  }
  return best;
}
