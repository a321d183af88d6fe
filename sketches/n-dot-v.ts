import type p5 from 'p5';
import { Mesh, Vector3f, visible, visibleAlong, type Face } from 'p5.cull';
import { element, sketch } from 'p5.cull/studio';

const colors = {
  right: '#dfe3d6',
  dropped: '#ff8080',
  kept: '#6f9bff',
  hidden: '#4a4e47',
};
type Verdict = keyof typeof colors;

/**
 * Sets the shortcut, which takes one V for the whole picture, against the test
 * that takes each face's own.
 */
function judge(face: Face, eye: Vector3f, axis: Vector3f): Verdict {
  const byShortcut = visibleAlong(axis, face);
  if (visible(eye, face)) return byShortcut ? 'right' : 'dropped';
  return byShortcut ? 'kept' : 'hidden';
}

const swap = element('button', {
  style: 'position: absolute; left: 50%; bottom: 10px; translate: -50%',
});

sketch({
  title: 'N · V',
  group: 'lessons',
  order: 3,
  description:
    'A face is visible when N · V > 0, where N is its normal and V leads ' +
    'from the face to the eye. Under ortho() V is (0, 0, 1) in the camera’s ' +
    'axes for every face, so the sign of N’s z is the whole test. In ' +
    'perspective V differs from face to face, and the shortcut errs the ' +
    'more, the wider the lens.',
  params: {
    projection: { value: 'perspective', options: ['perspective', 'ortho'] },
    lens: {
      value: 75,
      min: 5,
      max: 110,
      step: 1,
      label: 'Field of view, degrees',
    },
    trust: { value: false, label: 'Cull by the shortcut' },
  },
  orbit: { radius: 290, yaw: 0.03, pitch: 0.02 },
  cull: false,
  animate: false,

  setup({ params, overlay }) {
    overlay.append(swap);
    swap.onclick = () =>
      (params.projection =
        params.projection === 'ortho' ? 'perspective' : 'ortho');
  },

  draw(studio) {
    const { p, params, orbit, side, memo, report } = studio;
    const mesh = memo('cubes', [], () => makeCubes(p));
    const ortho = params.projection === 'ortho';
    swap.textContent = ortho ? 'Try perspective()' : 'Try ortho()';
    const slope = Math.tan(p.radians(params.lens / 2));

    // The camera steps back as the lens narrows, so the wall keeps its size.
    const { target } = orbit;
    const axis = orbit.eye.sub(target).normalize();
    const reach = orbit.eye.sub(target).mag() / 3;
    const camera = target.add(axis.mult(ortho ? 2000 : reach / slope));
    const [x, y] = [p.width, p.height].map(
      (length) => (reach * length) / Math.min(p.width, p.height),
    );
    if (ortho) p.ortho(-x, x, -y, y, 0, 4000);
    else
      p.perspective(
        2 * Math.atan((slope * y) / reach),
        x / y,
        reach / slope / 20,
        reach / slope + 2000,
      );
    p.camera(
      camera.x,
      camera.y,
      camera.z,
      target.x,
      target.y,
      target.z,
      0,
      1,
      0,
    );

    const eye = p.eyePosition();
    const faces: Record<Verdict, number[]> = {
      right: [],
      dropped: [],
      kept: [],
      hidden: [],
    };
    for (let face = 0; face < mesh.faceCount; face++)
      faces[judge(mesh.face(face), eye, axis)].push(face);

    p.background('#101110');
    p.noStroke();
    p.fastLighting();
    p.ambientLight(185);
    p.directionalLight(135, 135, 130, 0.6 - axis.x, 0.9 - axis.y, -axis.z);
    const paint = (verdict: Verdict, alpha = '') => {
      p.fill(colors[verdict] + alpha);
      p.model(mesh.select(faces[verdict]));
    };
    paint('right');
    if (!params.trust) paint('dropped');
    p.noLights();
    if (params.trust) paint('kept');
    else {
      // The wrongly kept faces are on the far sides, so they shine through.
      p.clearDepth();
      studio.uncounted(() => paint('kept', '80'));
    }
    const alsoCulled = faces[params.trust ? 'dropped' : 'kept'];
    studio.countCulled(faces.hidden.length + alsoCulled.length);

    report('Wrongly dropped', faces.dropped.length);
    report('Wrongly kept', faces.kept.length);
    const row = (verdict: Verdict, label: string) => `
      <tr><th><span style="color: ${colors[verdict]}">■</span> ${label}
      <td align="right">${faces[verdict].length}`;
    side.innerHTML = `
      <h2>The shortcut’s ${mesh.faceCount} verdicts</h2>
      <table>
        ${row('dropped', 'Seen, yet dropped: a hole')}
        ${row('kept', 'Unseen, yet kept: waste')}
        ${row('right', 'Seen and kept')}
        ${row('hidden', 'Unseen and dropped')}
      </table>
      <h2>From above</h2>${topView(ortho, slope)}
      <p><small>The shortcut parts each solid along the dashed line. The eye
        parts it where the rays touch.</small></p>`;
  },
});

/** A wall of cubes, each turned a little, so that no face is edge-on. */
function makeCubes(p: p5): Mesh {
  const wall = p.buildGeometry(() => {
    for (let x = -1.5; x < 2; x++) {
      for (let y = -1.5; y < 2; y++) {
        p.push();
        p.translate(x * 122, y * 122, -35);
        p.rotateY(y * 0.02 - x * 0.1 + 0.013);
        p.rotateX(x * 0.02 + y * 0.1 + 0.011);
        p.box(72);
        p.pop();
      }
    }
  });
  return Mesh.from(wall).with({ colors: undefined });
}

/** Three round posts, put to the same two tests. The page's y is their z. */
function topView(ortho: boolean, slope: number): string {
  const eye = new Vector3f(0, 0, ortho ? 1e6 : 100 / slope);
  const thin = 'stroke="#9b9a90" stroke-width=".5"';
  const posts = [-68, 0, 68].map((centre) => {
    const ring = Array.from({ length: 37 }, (_, i) => {
      const angle = (i * Math.PI) / 18;
      return new Vector3f(
        centre + 26 * Math.sin(angle),
        0,
        26 * Math.cos(angle),
      );
    });
    const faces = ring
      .slice(1)
      .map((b, i) => [ring[i], b, b.add(new Vector3f(0, 1, 0))]);
    const marks = faces.map((face, i) => {
      const [a, b] = face;
      const touches = visible(eye, face) !== visible(eye, faces.at(i - 1)!);
      const end = a.add(eye.sub(a).mult(Math.min(1, 400 / eye.z)));
      const color = colors[judge(face, eye, new Vector3f(0, 0, 1))];
      const line = (to: Vector3f, look: string) =>
        `<path d="M${a.x} ${a.z}L${to.x} ${to.z}" ${look} />`;
      return (touches ? line(end, thin) : '') + line(b, `stroke="${color}"`);
    });
    return marks.join('');
  });
  return `
    <svg viewBox="-100 -34 200 176" stroke-width="3.5" role="img"
        aria-label="Rays from three posts to the eye">
      <path d="M-100 0H100" ${thin} stroke-dasharray="2 2" />
      ${posts.join('')}<circle cy="${eye.z}" r="3.5" fill="#e6e3da" />
    </svg>`;
}
