// Runs in the page: plays a list of calls on two canvases, one with fastDrawing() and one without.

async function canvas(options, isFast) {
  const p = await Kit.sketch(options);
  const graphics = p.createGraphics(8, 8);
  const buffer = p.createFramebuffer({ antialias: false });
  const build = (paint) =>
    p.buildGeometry(() => {
      p.box(12, 20, 6);
      p.translate(8, 0, 4);
      if (paint) p.fill(250, 120, 0, 200);
      if (paint) p.specularMaterial(200);
      p.cone(8, 14, 5);
    });
  const [model, paintedModel] = [build(false).clearColors(), build(true)];
  const things = {
    image: Kit.picture(p),
    clearImage: Kit.picture(p, 90),
    color: p.color(30, 200, 160),
    clearColor: p.color('#e0407080'),
    get newColor() {
      return p.color(40, 70, 90, 200);
    },
    get blend() {
      return p.lerpColor(this.newColor, this.color, 0.3);
    },
    vector: p.createVector(3, -4, 5),
    graphics,
    model,
    paintedModel,
    mesh: Cull.Mesh.from(paintedModel),
  };
  const actions = {
    $repaint: (level) => {
      graphics.background(level, 200, 255 - level);
      graphics.circle(2, 2, 5);
    },
    $gl: (name, constant) => p.drawingContext[name](p.drawingContext[constant]),
    $begin() {
      buffer.begin();
      p.clear();
    },
    $end() {
      buffer.end();
      p.image(buffer, -20, -20, 40, 40);
    },
  };
  if (isFast) p.fastDrawing();

  return async (program) => {
    let state;
    let isInShape = false;
    const pixels = await p.frame(() => {
      actions.$repaint(0);
      actions.$gl('enable', 'DEPTH_TEST');
      p.stroke(250, 240, 220);
      p.fill(200, 80, 60);
      // After erase(), p5 1.x blends wrongly until the mode is next changed.
      p._renderer._cachedBlendMode = undefined;
      p.strokeCap(p.ROUND);
      p.strokeJoin(p.ROUND);
      for (const [name, ...args] of program) {
        const values = args.map((arg) => (arg[0] === '$' ? (things[arg.slice(1)] ?? p[arg.slice(1)]) : arg));
        // p5 2.x throws if a shape gets its first colour after its first vertex.
        isInShape = name === 'beginShape' || (isInShape && name !== 'endShape');
        if (isInShape && p._renderer.states?.[`${name}Color`] === null) continue;
        if (actions[name]) actions[name](...values);
        else p[name](...values);
      }
      state = stateOf(p);
    });
    return Object.assign(pixels, { state });
  };
}

/** All that is numbers, text or colours in p5's state. */
function stateOf({ _renderer: renderer }) {
  const describe = (value) => {
    const numbers = value?.mat4 ?? value?._array ?? value?.array?.() ?? value;
    if (!Array.isArray(numbers) && !ArrayBuffer.isView(numbers))
      return Object(value) === value ? 'object' : String(value);
    return Array.from(numbers, (n) => (typeof n === 'number' ? Math.round(n * 1e4 + 0.123) + 0 : 0)).join();
  };
  const pushed = renderer.states ? undefined : renderer.push();
  if (pushed) renderer.pop(pushed);
  const entries = Object.entries(renderer.states ?? pushed.properties);
  return Object.fromEntries(
    entries.filter(([key]) => !/^(cull|setValue)/.test(key)).map(([key, value]) => [key, describe(value)]),
  );
}

export async function start(options) {
  // p5 has things to say of some of these programs.
  console.log = console.warn = () => {};
  const [plain, fast] = await Promise.all([canvas(options, false), canvas(options, true)]);
  return async (program) => {
    const [expected, actual] = [await plain(program), await fast(program)];
    const keys = Object.keys(expected.state).filter((key) => expected.state[key] !== actual.state[key]);
    return {
      differing: Kit.differing(expected, actual),
      covered: Kit.covered(expected),
      faces: [expected.stats.faces, actual.stats.faces],
      changedState: keys.map((key) => `${key}: ${expected.state[key]} became ${actual.state[key]}`),
    };
  };
}
