import type { Dropped, Kept } from '../definition.js';
import { askBeforeLeaving } from '../dom.js';
import { contextLost } from '../frame/problems.js';
import type { Info, Problem, Readout, State } from '../state.js';
import type { Program } from './sketch-document.js';
import { openFrame, type Listener, type SketchFrame } from './sketch-frame.js';

export interface PreviewListener {
  drawn(info: Info): void;
  changed(change: Partial<State>): void;
  measured(readout: Readout): void;
  failed(problem: Problem): void;
  opened(): void;
}

/** The stage. A new version of the sketch starts out of sight, and replaces the old once it has drawn a frame. */
export class Preview {
  shown?: SketchFrame;
  /** Ends the newest run, unless it is on show. */
  #abandon?: () => void;
  #files?: Dropped[];
  /** What the sketch has left with `keep` for its next start. */
  #kept: Kept = {};
  #runs = 0;

  constructor(
    private readonly stage: HTMLElement,
    private readonly state: State,
    private readonly listener: PreviewListener,
  ) {}

  /** Resolves once the sketch is on show, or has been given up. */
  async run(program: Program, state = this.state): Promise<void> {
    const run = ++this.#runs;
    const current = () => run === this.#runs;
    const { listener } = this;
    const sent = JSON.stringify(settingsOf(state));
    let frame: SketchFrame | undefined;
    this.#abandon?.();

    return new Promise((resolve) => {
      this.#abandon = () => {
        if (frame !== this.shown) frame?.close();
        resolve();
      };
      const failed = (problem: Problem) => {
        if (!current()) return;
        if (problem.passing) this.#files = undefined;
        // With no picture to keep, the frame stays: the error may not have been the end of it.
        else if (this.shown) this.#abandon?.();
        listener.failed(problem);
      };
      const events: Listener = {
        // The first one is on show from the start, for its progress bar.
        declared: () => {
          if (!this.shown) frame?.iframe.classList.add('starting');
        },
        drawn: (info) => {
          if (frame === this.shown) return;
          this.#show(frame!);
          // Anything that was set while it started.
          if (JSON.stringify(settingsOf(state)) !== sent) void frame!.sketch.set(settingsOf(state));
          listener.drawn(info);
          resolve();
        },
        changed: (change) => listener.changed(change),
        measured: (readout) => listener.measured(readout),
        dropped: (files) => this.#keep(files),
        kept: (changes, unsaved) => {
          if (frame !== this.shown) return;
          this.#kept = { ...this.#kept, ...changes };
          // A sketch that keeps its work keeps its files too, and must not get the last drop twice.
          this.#files = undefined;
          askBeforeLeaving(unsaved);
        },
        lost: (restored) => {
          if (!restored) failed({ message: contextLost });
          else if (current()) void this.run(program);
        },
        failed,
      };
      openFrame(this.stage, program, { state }, events).then((opened) => {
        if (current()) frame = opened;
        else opened.close();
      }, failed);
    });
  }

  open(files: Dropped[]): void {
    this.#keep(files);
    void this.shown?.sketch.open(files);
  }

  /** The next version of the sketch gets the same files. */
  #keep(files: Dropped[]): void {
    this.#files = files;
    this.listener.opened();
  }

  #show(frame: SketchFrame): void {
    // A sketch hears keys only while its frame has the focus.
    const focus = [document.body, this.shown?.iframe].includes(document.activeElement as HTMLElement);
    this.shown?.close();
    this.shown = frame;
    frame.iframe.className = 'shown';
    if (focus && document.hasFocus()) frame.iframe.focus({ preventScroll: true });
    void frame.sketch.resume(this.#kept);
    if (this.#files) void frame.sketch.open(this.#files);
  }
}

function settingsOf({ params, paused, seed, cull, camera }: State): Partial<State> {
  return { params, paused, seed, cull, camera };
}
