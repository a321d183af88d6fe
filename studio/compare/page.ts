// compare.html
import type p5 from 'p5';
import { install } from '../../addons/index.js';
import type { Dropped } from '../definition.js';
import { download, element, hasWebGL, messageOf, noWebGL } from '../dom.js';
import { picked, watchDrops } from '../dropped.js';
import { routeFetches } from '../frame/fetch-router.js';
import { barRows, gainFigures } from './bar-chart.js';
import { toCSV, toJSON } from './downloads.js';
import { count } from './figures.js';
import type { Camera } from './camera-path.js';
import { culls } from './methods.js';
import { OwnModel } from './own-model.js';
import { isSame } from './pictures.js';
import { crossingItems, sweepChart, sweepRows } from './sweep-chart.js';
import {
  firstPicture,
  GENERATORS,
  runTrial,
  type Generator,
  type Scene,
  type Trial,
  type TrialOptions,
} from './trial.js';
import { verdictOf } from './verdict.js';

const CAMERAS = { orbit: 'orbiting camera', still: 'still camera', inside: 'camera inside' };

const byId = <T = HTMLElement>(id: string): T => document.getElementById(id) as T;
const form = byId<HTMLFormElement>('setup');
const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;
const isRunning = () => byId<HTMLFieldSetElement>('choices').disabled;

showComparison();

function showComparison(): void {
  const plot = sweepChart(byId('plot'));
  const own = new OwnModel();

  let generated: { key: string; scene: Scene } | undefined;
  let shown: Trial | undefined;
  let job = { controller: new AbortController(), done: Promise.resolve() };

  routeFetches();
  const loadingP5 = loadP5();

  form.addEventListener('change', (event) => {
    const input = event.target as HTMLInputElement;
    if (input.type === 'file') {
      if (input.files!.length > 0) bring(picked(input.files!));
      // Or picking the same file again, once it is mended, would be no change.
      input.value = '';
    } else if (input.name !== 'sweep') start(preview);
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (isRunning()) return cancel();
    setRunning(true);
    start(run);
  });
  addEventListener('keydown', ({ key }) => key === 'Escape' && isRunning() && cancel());
  watchDrops(() => true, bring);
  byId('csv').onclick = () => download('p5.cull-comparison.csv', toCSV(shown!));
  byId('json').onclick = () => download('p5.cull-comparison.json', toJSON(shown!));
  start(preview);

  /** Stops what is going on, and then does this. Two jobs at once would spoil the timing. */
  function start(work: (signal: AbortSignal) => Promise<string>): void {
    const previous = job;
    const controller = new AbortController();
    previous.controller.abort();
    document.body.dataset.status = 'busy';
    const done = previous.done.then(async () => {
      let [status, problem] = ['Cancelled.', ''];
      try {
        byId('problem').textContent = '';
        controller.signal.throwIfAborted();
        status = await work(controller.signal);
      } catch (error) {
        if (!controller.signal.aborted) [status, problem] = ['', messageOf(error)];
      }
      if (job.controller !== controller) return;
      setRunning(false);
      byId('status').textContent = status;
      byId('problem').textContent = problem;
      byId('doing').textContent = '';
      document.body.dataset.status = problem ? 'failed' : 'idle';
    });
    job = { controller, done };
  }

  function cancel(): void {
    job.controller.abort();
  }

  function bring(files: Dropped[]): void {
    setRunning(false);
    start(async (signal) => {
      if (!(await own.add(files))) return 'The parts library is here. Now bring a model.';
      Object.assign(byId('own'), { hidden: false, disabled: false });
      field('scene').value = 'own';
      return preview(signal);
    });
  }

  async function preview(signal: AbortSignal): Promise<string> {
    offerSizes();
    const canvas = byId<HTMLCanvasElement>('preview');
    try {
      const [P5, scene] = await Promise.all([loadingP5, chosenScene(signal)]);
      const picture = await firstPicture(P5, scene.mesh, chosenOptions());
      Object.assign(canvas, { width: picture.width, height: picture.height });
      canvas.getContext('2d')!.putImageData(picture, 0, 0);
      byId('caption').textContent = `${scene.title}, ${count(scene.mesh.faceCount)} triangles`;
    } catch (error) {
      // The last picture would pass for this scene's.
      canvas.getContext('2d')!.clearRect(0, 0, canvas.width, canvas.height);
      byId('caption').textContent = 'No scene';
      throw error;
    }
    return 'Ready.';
  }

  async function run(signal: AbortSignal): Promise<string> {
    // Run may have cut the last preview short.
    await preview(signal);
    byId('status').textContent = 'Running. Leave the machine alone meanwhile.';
    const scene = await chosenScene(signal);
    for await (const trial of runTrial(await loadingP5, scene, chosenOptions(), signal, showProgress)) {
      if (trial !== shown) showRace((shown = trial));
      showSweep(trial, plot);
    }
    return `Done. ${verdictOf(shown!.main.results)}`;
  }

  async function chosenScene(signal: AbortSignal): Promise<Scene> {
    const onProgress = (fraction: number) => showProgress(fraction, 'Preparing the scene');
    onProgress(0);
    if (field('scene').value === 'own') return own.read({ signal, onProgress });
    const [like, triangles] = [field('scene').value as Generator, Number(field('triangles').value)];
    const key = `${like} ${triangles}`;
    if (generated?.key !== key) {
      const { title, make } = GENERATORS[like];
      generated = { key, scene: { title, like, mesh: await make(triangles, { signal, onProgress }) } };
    }
    return generated.scene;
  }
}

function chosenOptions(): TrialOptions {
  const [width, height] = field('size').value.split('x').map(Number);
  const camera = field('camera').value as Camera;
  return {
    width,
    height,
    camera,
    antialias: field('antialias').checked,
    sweepTo: Number(field('sweep').value),
  };
}

/** Only the triangle counts that the chosen scene comes in. */
function offerSizes(): void {
  const sizes = form.elements.namedItem('triangles') as HTMLSelectElement;
  const { value: scene } = field('scene');
  const most = GENERATORS[scene as Generator]?.most ?? Infinity;
  sizes.disabled = scene === 'own';
  for (const option of sizes.options) option.disabled = Number(option.value) > most;
  if (Number(sizes.value) > most) sizes.value = String(most);
}

function setRunning(now: boolean): void {
  byId<HTMLFieldSetElement>('choices').disabled = now;
  document.body.classList.toggle('running', now);
  byId('run').textContent = now ? 'Cancel' : 'Run';
}

function showProgress(fraction: number, doing: string): void {
  byId<HTMLProgressElement>('progress').value = fraction;
  byId('doing').textContent = doing;
}

function showRace({ main, camera, width, height, antialias, renderer, p5 }: Trial): void {
  byId('results').hidden = false;
  byId('verdict').textContent = verdictOf(main.results);
  byId('conditions').textContent =
    `${main.scene}, ${count(main.triangles)} triangles, ${CAMERAS[camera]}, ${width} × ${height}, ` +
    `antialiasing ${antialias ? 'on' : 'off'}, p5 ${p5}.`;
  byId('renderer').textContent = renderer;
  byId('software').hidden = !/swiftshader|llvmpipe|software|basic render/i.test(renderer);
  byId('backs').hidden = main.results.every((result) => culls(result.name) || isSame(result));
  byId('gains').replaceChildren(...gainFigures(main));
  byId('bars').replaceChildren(...barRows(main));
  byId('results').scrollIntoView({ block: 'nearest' });
}

function showSweep({ sweep }: Trial, plot: ReturnType<typeof sweepChart>): void {
  byId('sweep').hidden = sweep.length === 0;
  if (sweep.length === 0) return;
  byId('swept').textContent = sweep[0].scene.toLowerCase();
  byId('crossings').replaceChildren(...crossingItems(sweep));
  byId('figures').replaceChildren(...sweepRows(sweep));
  plot(sweep);
}

/** By a script of our own making, so that `routeFetches` is in place first. */
async function loadP5(): Promise<typeof p5> {
  if (!hasWebGL()) throw new Error(noWebGL);
  await new Promise((onload, reject) => {
    const onerror = () => reject(new Error('p5.js did not load. Reload the page.'));
    document.head.append(element('script', { src: 'studio/p5.min.js', onload, onerror }));
  });
  const P5 = (globalThis as unknown as { p5: typeof p5 }).p5;
  install(P5);
  return P5;
}
