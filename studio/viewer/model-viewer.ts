// The viewer as a sketch sees it: a model to draw, marks to draw over it, and the callbacks to hand on.
import { type Up, formatOf } from '../../addons/models/index.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { cross, Vector3f } from '../../lib/hack/vector.js';
import type { Palette } from '../../addons/lighting/index.js';
import type { Dropped, Pointer, Studio } from '../definition.js';
import { demos } from './demos.js';
import { degenerateLines, floorLines, normalLines, outlines, plainEdges } from './marks.js';
import { Panel } from './panel.js';
import { pickFace } from './pick.js';
import { Placement, RADIUS } from './placement.js';
import { isOwn } from './source.js';
import { Viewer } from './viewer.js';

type Host = Omit<Studio, 'params'>;

export interface Marks {
  /** Of `orientationMaterial`, if the model is drawn with it. */
  readonly palette?: Palette;
  /** Whether that material, which draws no lines, gets the edge lines. */
  readonly edges: boolean;
  readonly degenerate: boolean;
  readonly normals: boolean;
}

const USUAL_UP = { obj: 'y', stl: 'z', ldraw: '-y' } as const;
const LEGENDS = { classic: ['#26cc40', '#f22626', '#2e52ff'], colorblind: ['#0073b3', '#e69e00', '#cccccc'] };
/** The orbit camera's default, across the canvas's shorter side. */
const FIELD_OF_VIEW = 0.7;
const YOURS = 'Your file';
const MOST_OUTLINED = 50_000;

export class ModelViewer {
  /** The labels that `choose` takes. */
  static readonly models = [...demos.keys(), YOURS];
  readonly #viewer: Viewer;
  readonly #panel: Panel;
  #marks: Marks = { edges: false, degenerate: false, normals: false };
  #placement?: Placement;
  #label?: string;
  #drawn: unknown[] = [];

  /** `opened` hears the label of the model on show, whenever that is not the one that `choose` asked for. */
  constructor(
    private readonly studio: Host,
    opened: (label: string) => void,
  ) {
    const viewer = (this.#viewer = new Viewer(studio, () => {
      this.#updatePanel();
      const scene = [viewer.opened, viewer.mesh, viewer.selection];
      // A frame of a large model takes long, so news that changes only the panel does not ask for one.
      if (scene.some((each, i) => each !== this.#drawn[i])) studio.redraw();
      this.#drawn = scene;
      if (viewer.busy || !viewer.opened) return;
      const { source } = viewer.opened;
      const label = isOwn(source) ? YOURS : source.id;
      if (label !== this.#label) opened((this.#label = label));
    }));
    this.#panel = new Panel(studio.side, viewer);
    addEventListener('keydown', (event) => this.#key(event));
    studio.onResume((kept) => viewer.resume(kept));
  }

  /** In the file's own coordinates: see `place`. */
  get mesh(): Mesh | undefined {
    return this.#viewer.mesh;
  }

  /** The camera's right, down and backward. */
  get axes(): Vector3f[] {
    const { eye, target } = this.studio.orbit;
    const backward = eye.sub(target).normalize();
    const right = cross(new Vector3f(0, 1, 0), backward).normalize();
    return [right, cross(backward, right), backward];
  }

  /** False while the model has more edge lines than pixels, and they would only darken it. */
  get hasRoomForEdges(): boolean {
    const { orbit } = this.studio;
    const across = (2 * RADIUS * this.#focalLength) / orbit.eye.sub(orbit.target).mag();
    return (this.mesh?.lines?.positions.length ?? 0) / 6 < across ** 2;
  }

  /** In pixels. */
  get #focalLength(): number {
    const { p } = this.studio;
    return Math.min(p.width, p.height) / 2 / Math.tan(FIELD_OF_VIEW / 2);
  }

  /** Opens a demo or the user's last file, unless this label was the last one asked for. */
  async choose(label: string): Promise<void> {
    if (label === this.#label) return;
    this.#label = label;
    const demo = demos.get(label);
    await (demo ? this.#viewer.open(demo) : this.#viewer.openLastOwn());
  }

  open(files: Dropped[]): Promise<void> {
    return this.#viewer.take(files);
  }

  /** Sets the matrix that stands the model upright at the origin. `up` is by its format unless given. */
  place(up: Up | undefined, withFloor: boolean): void {
    const { p, orbit, memo } = this.studio;
    const { original } = this.#viewer.opened!.inspection;
    const placement = (this.#placement = new Placement(
      original.mesh,
      up ?? USUAL_UP[formatOf(original.file)],
    ));
    if (withFloor && orbit.eye.y < placement.floor) {
      p.push();
      p.translate(0, placement.floor + 1, 0);
      this.#drawLines(memo('floor', [], floorLines), '#000', 1);
      p.pop();
      // The floor is behind whatever stands on it, even where the two touch.
      p.clearDepth();
    }
    placement.apply(p);
  }

  /** Draws normals, the selection and degenerate faces. The clicked and the degenerate show through the model. */
  mark(marks: Marks): void {
    const { p, memo } = this.studio;
    const { mesh, selection } = this.#viewer;
    if (JSON.stringify(this.#marks) !== JSON.stringify((this.#marks = marks))) this.#updatePanel();
    if (!mesh) return;
    const { face, faces = [] } = selection ?? {};
    const [others, clicked] = memo('selection', [selection], () => [
      outlines(mesh, faces.slice(0, MOST_OUTLINED)),
      outlines(mesh, face === undefined ? [] : [face]),
    ]);
    if (marks.palette && marks.edges) this.#drawLines(plainEdges(mesh), '#101110', 1);
    if (marks.palette) {
      const strays = this.#viewer.opened!.inspection.straysOf(mesh);
      const lines = memo('strays', [strays], () => outlines(mesh, strays.subarray(0, MOST_OUTLINED)));
      this.#drawLines(lines, '#fff', 1.5);
    }
    if (marks.normals) this.#drawLines(normalLines(mesh), '#f3eee2', 1);
    this.#drawLines(others, '#ffe680', 1.5);
    if (selection || marks.degenerate) p.clearDepth();
    if (marks.degenerate) this.#drawHaloed(degenerateLines(mesh), '#1040ff', '#fff');
    this.#drawHaloed(clicked, '#ffe680', '#101110');
  }

  /** Selects the face under the pointer. */
  pick({ x, y }: Pointer): void {
    const { p, orbit, cull } = this.studio;
    const { mesh } = this;
    if (!mesh || !this.#placement) return;
    const [right, down, backward] = this.axes;
    const ray = right
      .mult(x - p.width / 2)
      .add(down.mult(y - p.height / 2))
      .sub(backward.mult(this.#focalLength));
    const eye = this.#placement.toModel(orbit.eye);
    const direction = this.#placement.toModel(orbit.eye.add(ray)).sub(eye);
    this.#viewer.select(pickFace(mesh, eye, direction, cull !== 'none' && !this.#marks.palette));
  }

  #key({ key, ctrlKey, metaKey, altKey, shiftKey, target }: KeyboardEvent): void {
    const viewer = this.#viewer;
    if (altKey || shiftKey || (target as Element).matches?.('input, select')) return;
    if (ctrlKey || metaKey) {
      if (key === 'z') void viewer.undo();
    } else if (key === 'f') void viewer.flip();
    else if (key === 'b') viewer.compare(!viewer.showsOriginal);
    else if (key === 'Escape') {
      if (viewer.busy) viewer.cancel();
      else viewer.select(undefined);
    }
  }

  #updatePanel(): void {
    const { palette } = this.#marks;
    this.#panel.update({ ...this.#marks, legend: palette && LEGENDS[palette] });
  }

  #drawHaloed(lines: Mesh, color: string, halo: string): void {
    if (!lines.lines?.positions.length) return;
    this.#drawLines(lines, halo, 5);
    this.studio.p.clearDepth();
    this.#drawLines(lines, color, 3);
  }

  #drawLines(lines: Mesh, color: string, weight: number): void {
    const { p } = this.studio;
    p.stroke(color);
    p.strokeWeight(weight);
    p.model(lines);
  }
}
