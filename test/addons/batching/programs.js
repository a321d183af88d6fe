// Random sketches, as lists of calls: [name, ...arguments]. An argument that starts with $ is looked up by player.js.
import fc from 'fast-check';

const { constantFrom: oneOf, constant, integer, tuple } = fc;
const between = (min, max, steps = 100) =>
  fc.noBias(integer({ min: min * steps, max: max * steps })).map((n) => n / steps);
const call = (name, ...args) => tuple(...args).map((values) => [[name, ...values]]);
/** The call with any of these numbers of its arguments. */
const callWith = (name, counts, ...args) =>
  tuple(oneOf(...counts), ...args).map(([count, ...values]) => [[name, ...values.slice(0, count)]]);
const sequence = (...parts) => tuple(...parts).map((lists) => lists.flat());
const many = (part, minLength, maxLength) =>
  fc.array(part, { minLength, maxLength, size: 'max' }).map((lists) => lists.flat());
const any = (...choices) =>
  fc.oneof(
    ...choices.map((choice) =>
      Array.isArray(choice) ? { weight: choice[0], arbitrary: choice[1] } : choice,
    ),
  );
const times = (count, arbitrary) => Array(count).fill(arbitrary);
const nothing = constant([]);

// Round numbers make the coincidences that real sketches have: shared edges, repeated points, coplanar faces.
const place = any(between(-28, 28), oneOf(-20, -10, 0, 10, 20));
const size = any([6, between(4, 26)], [2, oneOf(10, 20)], between(-20, 0));
const angle = any([3, between(-3.2, 3.2)], oneOf(0, Math.PI / 2));
const level = any(between(0, 255, 1), between(0, 100), between(-20, 400, 1));
const alpha = any(between(30, 255, 1), between(0.2, 1));

const colored = (name) =>
  any(
    [4, call(name, level, level, level)],
    [2, call(name, level, level, level, alpha)],
    callWith(name, [1, 2], level, alpha),
    call(
      name,
      oneOf(
        'teal',
        '#f80',
        '#40c0ff80',
        'hsl(300, 80%, 60%)',
        [200, 60, 90],
        '$color',
        '$clearColor',
        '$newColor',
        '$blend',
      ),
    ),
  );

const transform = any(
  [3, callWith('translate', [2, 3], between(-12, 12), between(-12, 12), between(-20, 20))],
  [
    3,
    tuple(oneOf('rotate', 'rotateX', 'rotateY', 'rotateZ', 'shearX'), angle).map(([name, by]) => [
      [name, name === 'shearX' ? by / 8 : by],
    ]),
  ],
  call('rotate', angle, constant([1, 2, 3])),
  call('translate', constant('$vector')),
  callWith('scale', [1, 2, 3], ...times(3, oneOf(0.7, 1, 1.3, -1))),
  call('applyMatrix', ...times(6, between(-1.2, 1.2))),
  call('resetMatrix'),
);

const style = any(
  [6, colored('fill')],
  [6, colored('stroke')],
  [4, call('strokeWeight', oneOf(0, 0.5, 1, 2, 3.5, 7))],
  [2, call('noStroke')],
  call('noFill'),
  call('strokeCap', oneOf('$ROUND', '$SQUARE', '$PROJECT')),
  call('strokeJoin', oneOf('$ROUND', '$MITER', '$BEVEL')),
  call('colorMode', oneOf('$RGB', '$HSB', '$HSL')),
  call('rectMode', oneOf('$CENTER', '$CORNERS', '$CORNER')),
  call('ellipseMode', oneOf('$CORNER', '$RADIUS')),
);

const material = any(
  [2, call('lights')],
  call('noLights'),
  colored('ambientLight'),
  call('directionalLight', level, level, level, between(-1, 1), between(-1, 1), constant(-1)),
  call('pointLight', level, level, level, place, place, constant(60)),
  call('spotLight', level, level, level, place, place, ...[60, 0, 0, -1, 0.5, 4].map((n) => constant(n))),
  call('lightFalloff', oneOf(1, 0.5), oneOf(0, 0.01), constant(0)),
  colored('ambientMaterial'),
  colored('specularMaterial'),
  colored('emissiveMaterial'),
  call('shininess', between(1, 40)),
  call('normalMaterial'),
  [2, call('texture', oneOf('$image', '$clearImage', '$graphics'))],
  call('textureMode', oneOf('$NORMAL', '$IMAGE')),
  colored('tint'),
);

const scene = any(
  [3, call('blendMode', oneOf('$BLEND', '$ADD', '$MULTIPLY', '$SCREEN', '$REPLACE'))],
  call('ortho', ...[-32, 32, -32, 32, 0, 2000].map((n) => constant(n))),
  call('camera', place, place, oneOf(90, 800), ...[0, 0, 0, 0, 1, 0].map((n) => constant(n))),
  call('perspective', constant(0.8), constant(1), constant(10), constant(2000)),
  call('linePerspective', fc.boolean()),
  call('clearDepth'),
  call('get', constant(3), constant(3)),
  call('$repaint', level),
  call('$gl', oneOf('enable', 'disable'), constant('DEPTH_TEST')),
  sequence(call('erase', alpha, alpha), call('box', size), call('noErase')),
);

const solid = any(
  [4, callWith('box', [1, 2, 3], size, size, size)],
  callWith('sphere', [1, 3], size, oneOf(4, 6), oneOf(3, 5)),
  callWith('ellipsoid', [3, 5], size, size, size, constant(30), constant(4)),
  callWith('cylinder', [2, 3], size, size, constant(6)),
  callWith('cone', [2, 3], size, size, constant(5)),
  call('torus', constant(16), oneOf(3, 6), constant(7), constant(4)),
  callWith('plane', [1, 2], size, size),
  [2, call('model', oneOf('$model', '$paintedModel', '$mesh'))],
);

const flat = any(
  [3, callWith('rect', [4, 4, 5, 8], place, place, size, size, ...times(4, between(0, 8, 1)))],
  call('square', place, place, size),
  callWith('ellipse', [4, 5], place, place, size, size, oneOf(5, 60)),
  call('circle', place, place, size),
  [
    2,
    callWith(
      'arc',
      [6, 7, 8],
      place,
      place,
      size,
      size,
      angle,
      angle,
      oneOf('$PIE', '$CHORD', '$OPEN'),
      constant(6),
    ),
  ],
  call('triangle', ...times(6, place)),
  callWith('quad', [8, 12], ...times(12, place)),
  [3, callWith('line', [4, 6], ...times(6, place))],
  [2, callWith('point', [2, 3], place, place, place)],
  callWith('bezier', [8, 12], ...times(12, place)),
  call('image', oneOf('$image', '$graphics'), place, place, size, size),
);

const vertexStyle = any(
  [6, nothing],
  colored('fill'),
  colored('stroke'),
  call('normal', ...times(3, between(0.1, 1))),
);
const vertices = (counts, least, most) =>
  oneOf(...counts).chain((count) =>
    many(
      sequence(vertexStyle, callWith('vertex', [count], place, place, place, between(0, 2), between(0, 2))),
      least,
      most,
    ),
  );
const ending = oneOf([['endShape']], [['endShape', '$CLOSE']]);
const KINDS = [
  '$POINTS',
  '$LINES',
  '$TRIANGLES',
  '$TRIANGLE_STRIP',
  '$TRIANGLE_FAN',
  '$QUADS',
  '$QUAD_STRIP',
];

/** Points round a circle, the last of them on the first or nearly so. */
const ring = tuple(between(3, 9, 1), oneOf(1, 0.5), oneOf(1, -1), oneOf(0, 1)).map(
  ([count, dent, way, again]) =>
    Array.from({ length: count * 2 + again }, (_, i) => {
      const [radius, turn] = [i % 2 ? 22 * dent : 22, (way * i * Math.PI) / count];
      return ['vertex', radius * Math.cos(turn), radius * Math.sin(turn)];
    }),
);

function curvesOn(line) {
  if (line === '1.x') {
    return any(
      many(call('curveVertex', place, place), 4, 6),
      sequence(
        vertices([2], 1, 2),
        vertexStyle,
        call('bezierVertex', ...times(6, place)),
        vertices([2], 0, 1),
      ),
      sequence(vertices([3], 1, 2), call('quadraticVertex', ...times(6, place))),
    );
  }
  const spline = many(sequence(vertexStyle, call('splineVertex', place, place)), 3, 5);
  const controls = (order) => many(sequence(vertexStyle, call('bezierVertex', place, place)), order, order);
  return any(
    spline,
    sequence(call('splineProperty', constant('ends'), oneOf('$INCLUDE', '$EXCLUDE')), spline),
    sequence(call('splineProperty', constant('tightness'), between(-1, 1)), vertices([2], 1, 2), spline),
    oneOf(2, 3).chain((order) =>
      sequence(
        call('bezierOrder', constant(order)),
        vertices([2], 1, 2),
        controls(order),
        vertices([2], 0, 1),
      ),
    ),
  );
}

const shapeOn = (line) =>
  any(
    [5, sequence(call('beginShape', oneOf(...KINDS)), many(vertices([2, 3, 5], 2, 2), 1, 4), ending)],
    sequence(call('beginShape', oneOf(...KINDS.slice(0, 6))), vertices([3], 3, 7), ending),
    [4, sequence(call('beginShape'), vertices([2, 2, 3, 5], 2, 6), ending)],
    [2, sequence(call('beginShape'), ring, ending)],
    [3, sequence(call('beginShape'), curvesOn(line), ending)],
    sequence(
      call('beginShape'),
      ring,
      call('beginContour'),
      vertices([2], 3, 4),
      oneOf([['endContour']], [['endContour', '$CLOSE']]),
      ending,
    ),
  );

export const culling = any(
  [3, call('cullFace', oneOf('back', 'back', 'front', 'none', 'both'))],
  [2, call('cullMethod', oneOf('auto', 'builtin', 'manual', 'static'))],
  call('frontFace', oneOf('cw', 'ccw')),
);

export const otherSettings = any(
  [3, call('depthSort', fc.boolean())],
  call('twoSidedLighting', fc.boolean()),
  call('backFill', level, level, level),
  call('orientationMaterial'),
  call('cullStrokes', fc.boolean()),
);

/** `settings` are calls of this library's to mix in. */
export function programs(line, { settings = nothing, lit = true } = {}) {
  const step = any(
    [5, solid],
    [6, flat],
    [6, shapeOn(line)],
    [6, transform],
    [8, style],
    [lit ? 5 : 0, material],
    [2, scene],
    [settings === nothing ? 0 : 4, settings],
  );
  const block = (inner) => sequence(call('push'), many(inner, 1, 5), call('pop'));
  const buffered = sequence(call('$begin'), many(step, 1, 4), call('$end'));
  const clipped = sequence(
    call('push'),
    call('beginClip'),
    flat,
    call('endClip'),
    many(step, 1, 3),
    call('pop'),
  );
  // Many of one shape in a row are drawn in a way of their own.
  const row = tuple(any(solid, flat), any([3, nothing], transform, style), oneOf(20, 45)).map(
    ([shape, change, count]) =>
      Array.from({ length: count }, (_, i) => [
        ['push'],
        ['translate', (i % 7) * 7 - 21, i - 22],
        ['scale', 0.3],
        ...(i % 5 ? [] : change),
        ...shape,
        ['pop'],
      ]).flat(),
  );
  const part = any(row, [20, step], [8, block(any([4, step], block(step)))], buffered, clipped);
  return sequence(settings, many(part, 1, 12));
}
