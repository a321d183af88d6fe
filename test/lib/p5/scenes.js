// Runs in the page: everything that p5 can draw, and every way that it can be seen.
const { light, load, picture } = Kit;

const S = 14;
/** Each side of a cube, clockwise from outside. */
export const cubeSides = ['0132', '5467', '4026', '1573', '4510', '2376'].map((side) =>
  side.split('').map((corner) => [corner & 1 ? S : -S, corner & 2 ? S : -S, corner & 4 ? -S : S]),
);
const square = [
  [-S, -S],
  [S, -S],
  [S, S],
  [-S, S],
];
const zigzag = [
  [-S, S],
  [-S, -S],
  [0, S],
  [0, -S],
  [S, S],
  [S, -S],
];

function shape(p, kind, points) {
  if (kind) p.beginShape(p[kind]);
  else p.beginShape();
  points.forEach(([x, y, z = 0], i) => {
    p.normal(x, y, z || S);
    if (i === 0) p.fill(160 + x * 5, 160 + y * 5, 160 + z * 5);
    p.vertex(x, y, z);
  });
  p.endShape(p.CLOSE);
}

const cube = (kind) => (p) => cubeSides.forEach((side) => shape(p, kind, side));
const stripCube = (kind) => (p) => cubeSides.forEach(([a, b, c, d]) => shape(p, kind, [a, b, d, c]));
const mirrored = (draw) => (p) => {
  p.scale(-1, 1, 1);
  draw(p);
};

export async function createScenes(p) {
  const built = (draw) => {
    const geometry = p.buildGeometry(() => draw(p));
    return (target) => target.model(geometry);
  };
  const loaded = async (url) => {
    const geometry = await load(p, 'loadModel', url);
    geometry.computeNormals();
    return (target) => target.model(geometry);
  };
  const image = picture(p);
  const font = await load(p, 'loadFont', '/ring.ttf');
  const mesh = Cull.Mesh.from(p.buildGeometry(() => mirrored(cube())(p)));

  /** Closed and opaque: culling backs changes nothing. */
  const solids = {
    box: (p) => p.box(28),
    sphere: (p) => p.sphere(22),
    ellipsoid: (p) => p.ellipsoid(24, 14, 18),
    cylinder: (p) => p.cylinder(14, 30),
    cone: (p) => p.cone(18, 34),
    torus: (p) => p.torus(17, 7),
    'box with a negative side': (p) => p.box(28, -28, 28),
    'sphere with a negative radius': (p) => p.sphere(-22),
    'textured box': (p) => [p.texture(image), p.box(28)],
    'shiny sphere': (p) => [p.specularMaterial(200), p.shininess(20), p.sphere(22)],
    'normal material': (p) => [p.normalMaterial(), p.torus(17, 7)],
    'cube of default polygons': cube(),
    'cube of quads': cube('QUADS'),
    'cube of fans': cube('TRIANGLE_FAN'),
    'cube of triangle strips': stripCube('TRIANGLE_STRIP'),
    'cube of quad strips': stripCube('QUAD_STRIP'),
    'built sphere': built((p) => p.sphere(22)),
    'built under a mirror': built(mirrored((p) => p.box(28))),
    'built default polygons': built(cube()),
    'built triangle strips': built(stripCube('TRIANGLE_STRIP')),
    'built quad strips': built(stripCube('QUAD_STRIP')),
    'built strips under a mirror': built(mirrored(stripCube('TRIANGLE_STRIP'))),
    'built from a geometry built under a mirror': built(built(mirrored(cube()))),
    'built from a Mesh': built((p) => p.model(mesh)),
    'built of several materials': built((p) => {
      p.translate(-10, 0);
      p.box(16);
      p.specularMaterial(255);
      p.translate(20, 0);
      mirrored((p) => p.sphere(12))(p);
    }),
    OBJ: await loaded('/cube.obj'),
    STL: await loaded('/cube.stl'),
    Mesh: (p) => p.model(mesh),
  };

  /** Flat, with their fronts toward +z. */
  const fronts = {
    plane: (p) => p.plane(30),
    rect: (p) => p.rect(-S, -S, 30, 25),
    'rect with a negative width': (p) => p.rect(S, -S, -30, 25),
    'rounded rect': (p) => p.rect(-S, -S, 30, 25, 6),
    ellipse: (p) => p.ellipse(0, 0, 34, 26),
    arc: (p) => p.arc(0, 0, 40, 40, 0, 4),
    'flattened box': (p) => [p.noLights(), p.scale(1, 1, 0), p.box(28)],
  };
  /** Flat, with their fronts toward −z. */
  const backs = {};
  const polygons = {
    triangle: [square.slice(0, 3), (p, points) => p.triangle(...points.flat())],
    quad: [square, (p, points) => p.quad(...points.flat())],
    TRIANGLES: [square.slice(0, 3), (p, points) => shape(p, 'TRIANGLES', points)],
    QUADS: [square, (p, points) => shape(p, 'QUADS', points)],
    TRIANGLE_FAN: [square, (p, points) => shape(p, 'TRIANGLE_FAN', points)],
    'polygon of three': [square.slice(0, 3), (p, points) => shape(p, undefined, points)],
    'concave polygon': [[...square, [0, 0]], (p, points) => shape(p, undefined, points)],
  };
  for (const [name, [points, draw]] of Object.entries(polygons)) {
    fronts[`clockwise ${name}`] = (p) => draw(p, points);
    backs[`anticlockwise ${name}`] = (p) => draw(p, points.toReversed());
    backs[`built anticlockwise ${name}`] = built((p) => draw(p, points.toReversed()));
  }
  for (const kind of ['TRIANGLE_STRIP', 'QUAD_STRIP']) {
    fronts[`clockwise ${kind}`] = (p) => shape(p, kind, zigzag);
    backs[`anticlockwise ${kind}`] = (p) =>
      shape(
        p,
        kind,
        zigzag.map(([x, y]) => [x, -y]),
      );
  }
  if (font.textToModel) {
    p.textSize(36);
    for (const [name, face] of Object.entries({
      text: font,
      'text of reversed outlines': await p.loadFont('/reversed.ttf'),
    })) {
      const flat = face.textToModel('O', -S, S);
      const deep = face.textToModel('O', -S, S, { extrude: 10 });
      fronts[`flat ${name}`] = (p) => p.model(flat);
      solids[`extruded ${name}`] = (p) => p.model(deep);
    }
  }

  /** Not the fills of shapes: no setting may touch them. */
  const exempt = {
    text: (p) => [p.textFont(font), p.textSize(36), p.text('O', -S, S)],
    image: (p) => p.image(image, -S, -S, 30, 30),

    'background image': (p) => p.background(image),
    strokes: (p) => [p.noFill(), p.stroke(255), p.strokeWeight(2), p.box(28)],
    line: (p) => [p.stroke(255), p.strokeWeight(4), p.line(-S, -S, 0, S, S, 5)],
    point: (p) => [p.stroke(255), p.strokeWeight(12), p.point(3, 4, 0)],
    filter: (p) => [p.image(image, -S, -S, 30, 30), p.filter(p.INVERT)],
    blur: (p) => [p.image(image, -S, -S, 30, 30), p.filter(p.BLUR, 2)],
    panorama: (p) => p.panorama(image),
    'clip mask': (p) => [p.clip(() => p.triangle(-S, -S, -S, S, S, 0)), p.image(image, -S, -S, 30, 30)],
  };
  return { solids, fronts, backs, exempt };
}

export function createContexts(p) {
  const framebuffer = p.createFramebuffer({ antialias: false });
  const mainCamera = p.createCamera();
  mainCamera.camera(0, 0, 120);
  mainCamera.perspective(0.55, 1, 10, 500);
  const near = (target) => [target.camera(0, 0, 120), target.perspective(0.55, 1, 10, 500)];
  const on = (prepare) => (draw) => {
    near(p);
    prepare?.(p);
    light(p);
    p.rotateX(0.4);
    p.rotateY(0.5);
    draw(p);
  };
  const inFramebuffer = (prepare) => (draw) => {
    p.push();
    framebuffer.draw(() => {
      p.background(20, 20, 40);
      on(prepare)(draw);
    });
    p.pop();
    p.camera(0, 0, 800);
    p.ortho(-32, 32, -32, 32, 0, 2000);
    p.image(framebuffer, -32, -32);
  };
  const after = (finish) => (draw) => [on()(draw), finish()];
  return {
    canvas: on(),
    mirror: on((p) => p.scale(-1, 1, 1)),
    'two mirrors': on((p) => p.scale(-1, -1, 1)),
    'shear and uneven scale': on((p) => [p.shearX(0.4), p.scale(0.7, 1.2, 0.5)]),
    ortho: on((p) => p.ortho(-32, 32, -32, 32, 0, 500)),
    'ortho upside down': on((p) => p.ortho(-32, 32, 32, -32, 0, 500)),
    'camera upside down': on((p) => p.camera(0, 0, 120, 0, 0, 0, 0, -1, 0)),
    'frustum upside down': on((p) => p.frustum(-3, 3, 3, -3, 10, 500)),
    framebuffer: inFramebuffer(),
    'mirror in a framebuffer': inFramebuffer((p) => p.scale(1, -1, 1)),
    'ortho in a framebuffer': inFramebuffer((p) => p.ortho(-32, 32, -32, 32, 0, 500)),
    'canvas camera in a framebuffer': inFramebuffer((p) => p.setCamera(mainCamera)),
    'under a clip mask': on((p) => p.clip(() => p.triangle(-30, -30, -30, 30, 40, 0))),
    'before a filter': after(() => p.filter(p.POSTERIZE, 200)),
    'with strokes': on((p) => [p.stroke(255), p.strokeWeight(0.4)]),
  };
}
