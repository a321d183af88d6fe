import type p5 from 'p5';
import type { Group } from './groups.js';
import type { Orbit, OrbitOptions } from './frame/orbit.js';
import type { Params, Values } from './params.js';
import type { CullMode } from './state.js';

/** What `sketch()` takes. The gallery reads the first five from the source, so write them as literals. */
export interface Definition<P extends Params = Params> {
  title: string;
  /** A few sentences, for the page and for screen readers. The gallery shows the first. */
  description?: string;
  group?: Group;
  /** The place within the group, lowest first. */
  order?: number;
  /** A page of the studio that the sketch's card opens, where the sketch is only its poster. */
  page?: string;

  params?: P;
  /** Width and height of the canvas. Without it, the canvas fills the stage. */
  size?: readonly [number, number];
  /** A camera that the pointer and the arrow keys move. It is set before each `draw`. */
  orbit?: boolean | OrbitOptions;
  /** Where the toggle starts: `'auto'` unless given. `false` hides it, for a sketch that culls by itself. */
  cull?: CullMode | false;
  /** The first seed. Giving one shows the seed control. */
  seed?: number;
  /** `false` draws only when something changes. */
  animate?: boolean;
  /** The frame that the gallery shows. */
  poster?: number;
  /** Buttons in the panel, by label. */
  buttons?: Record<string, (studio: Studio<P>) => unknown>;
  /** Takes files and folders that are dropped on the page or picked in the panel. */
  files?: {
    /** Endings for the picker, such as `'.obj,.stl'`. */
    accept?: string;
    /** Adds a picker for folders. */
    folders?: boolean;
    open(studio: Studio<P>, files: Dropped[]): unknown;
  };

  /** Runs once, after the WEBGL canvas is made. May be async. */
  setup?(studio: Studio<P>): unknown;
  /** Should depend on nothing but `studio`: then links, prints and films show the same picture. */
  draw(studio: Studio<P>): void;
  /** The pointer went down. Return a function to follow the drag, in place of the orbit camera. */
  press?(studio: Studio<P>, at: Pointer): ((at: Pointer) => void) | undefined;
  /** The pointer went down and up without moving. */
  click?(studio: Studio<P>, at: Pointer): void;
  /** The pointer moved with no button down. */
  hover?(studio: Studio<P>, at: Pointer): void;
  /** A key went down on the focused canvas. Return true to keep it from the studio's own shortcuts. */
  key?(studio: Studio<P>, event: KeyboardEvent): boolean | undefined;
  /** The SVG export, in place of `traceLines(draw).toSVG()`. */
  svg?(studio: Studio<P>): string;
}

/** What every callback of a sketch receives. After any callback but `draw`, the picture is drawn again. */
export interface Studio<P extends Params = Params> {
  readonly p: p5;
  /** Assigning to one moves its control. */
  readonly params: Values<P>;
  /** Counted from 0. It stands still while paused. */
  readonly frame: number;
  /** In seconds: `frame / 60`, however fast the machine is. */
  readonly time: number;
  /** `random()` and `noise()` start from it in every frame. */
  readonly seed: number;
  /** The toggle. Its `cullFace` and `cullMethod` are already set when `draw` starts. */
  readonly cull: CullMode;
  readonly orbit: Orbit;
  /** A panel beside the canvas (below it on a phone) for the sketch's own DOM. It appears on first use. */
  readonly side: HTMLElement;
  /** A layer exactly over the canvas. The pointer passes through it, but for its buttons and links. */
  readonly overlay: HTMLElement;

  /** The result of `make`, made again only when `inputs` or the seed change. */
  memo<T>(this: void, name: string, inputs: readonly unknown[], make: () => T): T;
  /** Adds a line to this frame's read-out. */
  report(this: void, label: string, value: string | number): void;
  /** Runs `draw` and leaves its faces out of the read-out: for helpers, second views and off-screen passes. */
  uncounted<T>(this: void, draw: () => T): T;
  /** Adds faces that the sketch has culled by itself to the read-out's total. */
  countCulled(this: void, faces: number): void;
  /** Shows a bar from 0 to 1, or one without an end for NaN. Without arguments, hides it. */
  progress(this: void, fraction?: number, label?: string): void;
  /** Hands the user a file. */
  download(this: void, fileName: string, data: Blob | string | Uint8Array): void;
  /** Draws again, for a change that the studio cannot see, such as a click in the side panel. */
  redraw(this: void): void;
  /**
   * Leaves values with the page for the sketch's next start, as after an edit or a lost GL context. An entry is copied
   * when it is another object than last time. While `unsaved`, the browser asks before the page is left.
   */
  keep(this: void, values: Kept, unsaved?: boolean): void;
  /** Call it in `setup`. After the first frame, `listener` gets what the sketch last kept, if anything. */
  onResume(this: void, listener: (values: Kept) => unknown): void;
}

/** The studio of any sketch, whatever its parameters. */
export type AnyStudio = Omit<Studio, 'params'>;

/** By name, anything that `postMessage` can copy. */
export type Kept = Readonly<Record<string, unknown>>;

/** In canvas pixels, from the top left. `dx` and `dy` are the way since the last event. */
export interface Pointer {
  x: number;
  y: number;
  dx: number;
  dy: number;
}

export interface Dropped {
  file: File;
  /** The file's name, after the folders that it was dropped in: `ldraw/parts/3001.dat`. */
  path: string;
}
