import { ModelViewer, sketch } from 'p5.cull/studio';

const palettes = {
  'Own colours': undefined,
  Orientation: 'classic',
  'Orientation, colour-blind': 'colorblind',
} as const;
const ups = { 'By format': undefined, y: 'y', '−y': '-y', z: 'z' } as const;
const keys = <T extends object>(table: T) => Object.keys(table) as (keyof T)[];

let viewer: ModelViewer;

sketch({
  title: 'Model viewer',
  group: 'tools',
  order: 1,
  description:
    'Drop an OBJ, STL or LDraw file to see it, find the faces that point the ' +
    'wrong way, and mend them. Your files stay on your machine.',
  params: {
    model: { value: 'Clock tower', options: ModelViewer.models },
    colours: { value: 'Own colours', options: keys(palettes) },
    up: { value: 'By format', options: keys(ups) },
    edges: {
      value: 'Auto',
      options: ['Auto', 'On', 'Off'],
      label: 'Edge lines',
    },
    degenerate: { value: false, label: 'Degenerate faces' },
    normals: false,
    floor: true,
  },
  orbit: { yaw: 0.6, pitch: 0.35 },
  animate: false,

  files: {
    accept: '.obj,.mtl,.stl,.dat,.ldr,.mpd,.zip',
    folders: true,
    open: (_, files) => viewer.open(files),
  },

  async setup(studio) {
    const { params } = studio;
    viewer = new ModelViewer(studio, (model) => {
      params.model = model;
      if (model === 'Knot with wrong faces' && !palettes[params.colours])
        Object.assign(params, { colours: 'Orientation', degenerate: true });
    });
    await viewer.choose(params.model);
  },

  draw({ p, params }) {
    const palette = palettes[params.colours];
    const edges =
      params.edges === 'Auto' ? viewer.hasRoomForEdges : params.edges === 'On';
    void viewer.choose(params.model);
    p.background('#101110');

    if (viewer.mesh) {
      // The lights move with the camera, so that no side is left in the dark.
      const [right, down, backward] = viewer.axes;
      const shine = (level: number, x: number, y: number, z: number) => {
        const way = right.mult(x).add(down.mult(y)).sub(backward.mult(z));
        p.directionalLight(level, level, level, way.x, way.y, way.z);
      };
      p.fastLighting(true);
      p.twoSidedLighting(true);
      p.depthSort(true);
      p.ambientLight(84);
      shine(255, 0.6, 0.55, 0.8);
      shine(60, -0.9, 0.3, 0.2);

      viewer.place(ups[params.up], params.floor);
      p.fill('#d9d2c0');
      p.stroke(140);
      p.strokeWeight(1);
      if (!edges) p.noStroke();
      if (palette) {
        p.orientationMaterial(palette);
        // Culling would remove the very backs that the colours are to show.
        p.cullFace('none');
      }
      p.model(viewer.mesh);
    }
    viewer.mark({
      palette,
      edges,
      degenerate: params.degenerate,
      normals: params.normals,
    });
  },

  click: (_, at) => viewer.pick(at),

  svg({ p, params }) {
    const drawing = p.traceLines(() => {
      if (!viewer.mesh) return;
      viewer.place(ups[params.up], false);
      p.noStroke();
      p.model(viewer.mesh);
    });
    return drawing.toSVG();
  },
});
