// Runs in the page and in its frames. Plays global-mode examples, with chance and time held still.
import { borrowCanvas, returnCanvases } from '../../support/canvases.js';

/** In the page. The function that it returns gives undefined if p5 alone cannot play an example, or varies. */
export function createTrial({ p5, library, player }) {
  const plain = stage(p5, player);
  // A frame of its own, where nothing has ever called the library.
  const idle = stage(p5, library, player);
  const busy = stage(p5, library, player);

  return async (code) => {
    const expected = await plain(code).catch(() => {});
    if (!expected) return undefined;
    const apart = (a, b, tolerance) => Kit.differing(a.data, b.data, tolerance);
    const result = { idle: apart(expected, await idle(code), 0), disagreement: 0 };
    if (result.idle && apart(expected, await plain(code), 0)) return undefined;
    result.batched = apart(expected, await busy(code, 'fastDrawing'));
    const builtin = await busy(code, 'builtin');
    for (const method of ['manual', 'static', 'auto']) {
      result.disagreement = Math.max(result.disagreement, apart(builtin, await busy(code, method)));
    }
    const { width, height, data } = expected;
    const pair = apart(expected, builtin) > 5 && {
      width,
      height: height * 2,
      data: [...data, ...builtin.data],
    };
    return { ...result, pair };
  };
}

/** A frame with these scripts, in which examples play one after another. A failure gets it replaced. */
function stage(...scripts) {
  let frame;
  return async (code, call) => {
    if (!frame) {
      frame = Object.assign(document.createElement('iframe'), { srcdoc: '<body>' });
      await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
      for (const text of scripts)
        frame.contentDocument.head.append(Object.assign(document.createElement('script'), { text }));
      // p5 looks for a sketch once it has loaded, and must not find the first example too.
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
    try {
      return await new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error('It never drew.')), 15_000);
        frame.contentWindow.onerror = reject;
        frame.contentWindow.onunhandledrejection = (event) => reject(event.reason);
        frame.contentWindow.Player.play(code, call).then(resolve, reject);
      });
    } catch (error) {
      frame = frame.remove();
      throw error;
    }
  };
}

/** In a frame: the example's third frame. `call` is `'fastDrawing'`, or the method that is to cull backs. */
export async function play(code, call) {
  const before = new Set(Object.keys(window));
  const contexts = [];
  // In 2.x, debugMode() leaves a hook on the class that would draw into every later sketch.
  const afterDraw = [...(p5.lifecycleHooks?.postdraw ?? [])];
  let seed = 1;
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  p5.prototype.millis = () => 500;
  const getContext = Reflect.get(HTMLCanvasElement.prototype, 'getContext');
  HTMLCanvasElement.prototype.getContext = function (kind, attributes) {
    const context = getContext.call(this, kind, { ...attributes, antialias: false });
    if (kind.startsWith('webgl') && !this.isBorrowed) contexts.push(context);
    return context;
  };
  const { createCanvas } = p5.prototype;
  p5.prototype.createCanvas = function (width, height, renderer, ...rest) {
    if (renderer !== this.WEBGL) return createCanvas.call(this, width, height, renderer, ...rest);
    const element = rest[0] ?? Object.assign(borrowCanvas(this._glAttributes), { isBorrowed: true });
    const canvas = createCanvas.call(this, width, height, renderer, element);
    if (call === 'fastDrawing') this.fastDrawing();
    else if (call) {
      this.cullFace('back');
      this.cullMethod(call);
    }
    return canvas;
  };

  // Its functions become globals that can be deleted again, and its `let` variables stay its own.
  // oxlint-disable-next-line no-eval -- the example is p5's own
  window.eval(code);
  const declared = Object.keys(window).filter((name) => !before.has(name));
  const { setup, draw } = window;
  await new Promise((resolve) => {
    window.setup = async () => {
      noLoop();
      await Promise.resolve(setup());
    };
    window.draw = resolve;
    new p5();
  });
  await new Promise((resolve) => setTimeout(resolve));
  window.draw = draw ?? (() => {});
  for (let frame = 0; frame < 3; frame++) {
    Object.assign(p5.instance, { frameCount: 20 + frame, deltaTime: 16 });
    await redraw();
  }
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(p5.instance.canvas, 0, 0);
  const picture = context.getImageData(0, 0, width, height);

  await p5.instance.remove();
  for (const name of [...declared, 'draw']) delete window[name];
  for (const gl of contexts) gl?.getExtension('WEBGL_lose_context')?.loseContext();
  if (p5.lifecycleHooks) p5.lifecycleHooks.postdraw = afterDraw;
  document.body.replaceChildren();
  p5.prototype.createCanvas = createCanvas;
  HTMLCanvasElement.prototype.getContext = getContext;
  returnCanvases();
  return picture;
}
