import { surfaceFor } from '../../lib/p5/attach.js';
import type { Sketch } from '../../lib/p5/internals.js';
import type { Surface } from '../../lib/p5/surface.js';
import { ms } from '../text/index.js';
import { element } from './element.js';
import { forceMode } from './force-mode.js';
import { Meter } from './meter.js';
import { cullModes, MODES, type CullMode } from './modes.js';
import { race, type Race, type Standings } from './race.js';
import { STYLE } from './style.js';
import { verdictOn } from './verdict.js';
import { createToggle, readoutRows } from './widgets.js';

export interface Playable extends Sketch {
  loop(): void;
  noLoop(): void;
  redraw(): unknown;
}

const RACE = 'Race the methods';
/** p5 listens on the window, so without this a click on the panel would turn the camera too. */
const INPUT = ['mousedown', 'pointerdown', 'touchstart', 'click', 'dblclick', 'wheel', 'keydown'];

/** The toggle, the read-out and the race for one canvas. */
export class Panel {
  readonly host = element('div', { className: 'p5-cull-panel' });
  readonly #toggle = createToggle((mode) => this.#choose(mode), 'Culling');
  readonly #readout = element('dl', { id: 'readout' });
  readonly #button = element(
    'button',
    { onclick: () => (this.#racing ? this.#endRace() : this.#startRace()) },
    RACE,
  );
  readonly #verdict = element('p', { role: 'status' });
  readonly #standings = element('dl', { id: 'standings' });
  readonly #meter = new Meter();
  /** Until the toggle is touched, the sketch's own settings hold. */
  #chosen?: CullMode;
  #racing?: { steps: Race; mode: CullMode; wasLooping: boolean };
  /** Set while a frame that the panel saw start is being drawn. */
  #frame?: { surface: Surface; isRaced: boolean };

  /** `canvas` is the sketch itself, or one of its p5.Graphics. */
  constructor(
    readonly sketch: Playable,
    readonly canvas: Sketch,
  ) {
    const parts = [this.#toggle.element, this.#readout, this.#button, this.#verdict, this.#standings];
    this.host
      .attachShadow({ mode: 'open' })
      .append(
        element('style', {}, STYLE),
        element('details', { open: true }, element('summary', {}, 'p5.cull'), ...parts),
      );
    for (const type of INPUT) this.host.addEventListener(type, (event) => event.stopPropagation());
    document.body.append(this.host);
  }

  startFrame(): void {
    // `setAttributes` gives a canvas a new surface.
    const surface = surfaceFor(this.canvas, 'cullPanel');
    forceMode(surface, this.#racing?.mode ?? this.#chosen);
    this.#frame = { surface, isRaced: !!this.#racing };
    this.#meter.start(surface, !!this.#racing);
  }

  endFrame(): void {
    if (!this.#frame) return;
    const { surface, isRaced } = this.#frame;
    this.#frame = undefined;
    const readout = this.#meter.stop(surface, this.sketch.isLooping());
    if (!readout) return;
    const { cullFace, cullMethod } = surface.settings;
    this.#toggle.show(this.#racing?.mode ?? this.#chosen ?? (cullFace === 'none' ? 'none' : cullMethod));
    this.#readout.replaceChildren(...readoutRows(readout));
    if (isRaced && this.#racing) this.#advance(this.#racing, this.#meter.frameMs);
  }

  #choose(mode: CullMode): void {
    this.#chosen = mode;
    this.#toggle.show(mode);
    this.#refresh();
  }

  #startRace(): void {
    this.#racing = { steps: race(), mode: 'none', wasLooping: this.sketch.isLooping() };
    this.#toggle.element.disabled = true;
    this.#button.textContent = 'Stop';
    this.#verdict.textContent = '';
    this.#standings.replaceChildren();
    this.#advance(this.#racing, 0);
    this.sketch.loop();
  }

  #advance(racing: { steps: Race; mode: CullMode }, frameMs: number): void {
    const step = racing.steps.next(frameMs);
    if (step.done) return this.#endRace(step.value);
    racing.mode = step.value[0];
    this.#button.style.setProperty('--progress', `${step.value[1] * 100}%`);
  }

  #endRace(standings?: Standings): void {
    if (!this.#racing?.wasLooping) this.sketch.noLoop();
    this.#racing = undefined;
    this.#toggle.element.disabled = false;
    this.#button.textContent = RACE;
    this.#button.style.removeProperty('--progress');
    this.#refresh();
    if (!standings) return;
    const [none, ...methods] = cullModes.map((mode) => ({ ...standings[mode], label: MODES[mode].label }));
    this.#verdict.textContent = verdictOn(methods, none);
    this.#standings.replaceChildren(
      ...readoutRows(
        [none, ...methods].map(({ label, median, least, most }) => [
          label,
          `${ms(median)} ms (${ms(least)}–${ms(most)})`,
        ]),
      ),
    );
  }

  #refresh(): void {
    this.#meter.restart();
    // Later, because p5 ignores a redraw from within a frame.
    if (!this.sketch.isLooping()) setTimeout(() => this.sketch.redraw());
  }
}
