import type p5 from 'p5';
import { cross, Vector3f, type Point } from '../../lib/hack/vector.js';
import type { State } from '../state.js';

export interface OrbitOptions {
  /** Of the sphere that just fills the canvas's shorter side at zoom 1. Default 200. */
  radius?: number;
  center?: Point;
  /** In radians. At 0 and 0 the camera looks along −z, as p5's does; a positive pitch looks from above. */
  yaw?: number;
  pitch?: number;
  zoom?: number;
  /** Across the shorter side, in radians. Default 0.7. */
  fov?: number;
  /** Radians a second that the camera circles by itself. */
  spin?: number;
}

/** What the camera needs of the player. */
interface StateOwner {
  readonly state: State;
  change(change: Partial<State>): void;
  invalidate(): void;
}

const steepest = Math.PI / 2 - 0.01;

/** The camera. It keeps its place in the player's state, as yaw, pitch, zoom and a shift in radii. */
export class Orbit {
  readonly #options: Required<OrbitOptions>;
  readonly #player: StateOwner;
  #spun = 0;

  constructor(options: OrbitOptions, player: StateOwner) {
    const center = new Vector3f();
    this.#options = { radius: 200, center, yaw: 0, pitch: 0, zoom: 1, fov: 0.7, spin: 0, ...options };
    this.#player = player;
  }

  /** The point that the camera looks at. */
  get target(): Vector3f {
    const [, , , x, y, z] = this.#place;
    return new Vector3f(x, y, z).mult(this.#options.radius).add(this.#options.center);
  }

  get eye(): Vector3f {
    return this.#backward.mult(this.#distance).add(this.target);
  }

  /** Takes this sphere as the scene. The user's turn and zoom stay, unless you `reset()` too. */
  fit(radius: number, center: Point = new Vector3f()): void {
    const old = this.#options;
    if (
      radius === old.radius &&
      old.center.x === center.x &&
      old.center.y === center.y &&
      old.center.z === center.z
    )
      return;
    Object.assign(old, { radius, center });
    this.#player.invalidate();
  }

  reset(): void {
    this.#player.change({ camera: undefined });
  }

  turn(yawBy: number, pitchBy: number): void {
    const [yaw, pitch, ...rest] = this.#place;
    this.#place = [yaw + yawBy, Math.min(steepest, Math.max(-steepest, pitch + pitchBy)), ...rest];
  }

  zoom(factor: number): void {
    const place = this.#place;
    this.#place = place.with(2, Math.min(200, Math.max(0.05, place[2] * factor)));
  }

  /** Slides the scene across the canvas, by fractions of its shorter side. */
  pan(right: number, down: number): void {
    const [yaw, pitch, zoom, ...shift] = this.#place;
    const across = cross(new Vector3f(0, 1, 0), this.#backward).normalize();
    const step = across.mult(right).add(cross(this.#backward, across).mult(down));
    const { x, y, z } = step.mult(-2 / zoom).add(new Vector3f(...shift));
    this.#place = [yaw, pitch, zoom, x, y, z];
  }

  /** Sets the camera and the perspective of `p`. The studio does so before each frame. */
  apply(p: p5, time: number): void {
    const { fov, radius, spin } = this.#options;
    this.#spun = spin * time;
    const { eye, target } = this;
    const aspect = p.width / p.height;
    const upright = 2 * Math.atan(Math.tan(fov / 2) / Math.min(1, aspect));
    const angle = (p.angleMode() as unknown) === p.DEGREES ? p.degrees(upright) : upright;
    p.perspective(angle, aspect, this.#distance / 40, this.#distance + 20 * radius);
    p.camera(eye.x, eye.y, eye.z, target.x, target.y, target.z, 0, 1, 0);
  }

  get #place(): number[] {
    const { camera } = this.#player.state;
    const { yaw, pitch, zoom } = this.#options;
    return camera?.length === 6 && camera[2] > 0 ? camera : [yaw, pitch, zoom, 0, 0, 0];
  }

  // Rounded here and not in the link, so that a short link holds exactly what is drawn.
  set #place(place: number[]) {
    this.#player.change({ camera: place.map((number) => Number(number.toFixed(4))) });
  }

  get #distance(): number {
    return this.#options.radius / Math.sin(this.#options.fov / 2) / this.#place[2];
  }

  get #backward(): Vector3f {
    const [turned, pitch] = this.#place;
    const yaw = turned + this.#spun;
    return new Vector3f(Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch));
  }
}
