import type p5 from 'p5';
import { signedArea, Vector3f } from 'p5.cull';
import { sketch } from 'p5.cull/studio';

const names = ['a', 'b', 'c'] as const;
const [green, pink, chalk] = ['#80ff80', '#ff8080', '#e6e3da'];
const steps: Record<string, number[] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const coordinate = (value: number, label: string) => ({
  value,
  min: -100,
  max: 100,
  step: 1,
  label,
});
/** Canvas pixels to one unit of the paper. */
const unit = (p: p5) => Math.min(p.width, p.height) / 230;

let held = 2;

sketch({
  title: 'Winding',
  group: 'lessons',
  order: 1,
  description:
    'Drag a corner across the opposite edge, and the triangle’s area changes ' +
    'sign. That sign is all that a rasteriser knows of front and back: it ' +
    'says which way round the corners run. On the canvas, the keys 1, 2 and ' +
    '3 pick a corner and the arrows move it.',
  params: {
    cullBacks: { value: false, label: "cullFace('back')" },
    ax: coordinate(-70, 'A, x'),
    ay: coordinate(-30, 'A, y'),
    bx: coordinate(70, 'B, x'),
    by: coordinate(-60, 'B, y'),
    cx: coordinate(20, 'C, x'),
    cy: coordinate(70, 'C, y'),
  },
  cull: false,
  animate: false,

  press({ p, params }, at) {
    const onPaper = (pixel: number, size: number) =>
      (pixel - size / 2) / unit(p);
    const [x, y] = [onPaper(at.x, p.width), onPaper(at.y, p.height)];
    const distances = names.map((name) =>
      Math.hypot(params[`${name}x`] - x, params[`${name}y`] - y),
    );
    held = distances.indexOf(Math.min(...distances));
    return (to) => {
      params[`${names[held]}x`] = Math.round(onPaper(to.x, p.width));
      params[`${names[held]}y`] = Math.round(onPaper(to.y, p.height));
    };
  },

  key({ params }, { key, shiftKey }) {
    const step = steps[key];
    if (step) {
      params[`${names[held]}x`] += step[0] * (shiftKey ? 1 : 10);
      params[`${names[held]}y`] += step[1] * (shiftKey ? 1 : 10);
    } else if (/^[123]$/.test(key)) held = Number(key) - 1;
    else return false;
    return true;
  },

  draw({ p, params, side, overlay, report, uncounted }) {
    const corners = names.map(
      (name) => new Vector3f(params[`${name}x`], params[`${name}y`], 0),
    );
    const [a, b, c] = corners;
    const area = signedArea(a, b, c);
    const color = area > 0 ? green : area < 0 ? pink : chalk;

    p.background('#101110');
    p.scale(unit(p));
    grid(p);

    // Once for each side. Nothing here picks the colour: GL does, by the sign
    // that it works out itself.
    p.noStroke();
    p.cullMethod('builtin');
    const paint = (fill: string, culled: 'back' | 'front') => {
      p.clearDepth();
      p.cullFace(culled);
      p.fill(fill);
      p.triangle(a.x, a.y, b.x, b.y, c.x, c.y);
    };
    paint('#2f6e3b', 'back');
    if (!params.cullBacks) uncounted(() => paint('#7d3a3a', 'front'));
    p.cullFace('none');
    uncounted(() => handles(p, corners, color));

    const label = ({ x, y }: Vector3f, i: number) => `
      <b style="position: absolute; translate: -50% -50%; color: #101110;
        left: calc(50% + ${x * unit(p)}px); top: calc(50% + ${y * unit(p)}px)"
      >${'ABC'[i]}</b>`;
    overlay.innerHTML = corners.map(label).join('');

    report('Signed area', area);
    side.innerHTML = workings(corners, area, color);
  },
});

function grid(p: p5): void {
  p.stroke('#262925');
  for (let at = -300; at <= 300; at += 10) {
    p.strokeWeight(at ? 0.7 : 2);
    p.line(at, -300, at, 300);
    p.line(-300, at, 300, at);
  }
}

function handles(p: p5, corners: Vector3f[], color: string): void {
  // The line on which the held corner makes the area zero.
  const [from, to] = [corners[(held + 1) % 3], corners[(held + 2) % 3]];
  const along = to.sub(from).normalize();
  p.clearDepth();
  p.stroke('#9b9a90');
  p.strokeWeight(1);
  for (let at = -400; at < 400; at += 5)
    line(p, from.add(along.mult(at)), from.add(along.mult(at + 2)));

  p.clearDepth();
  corners.forEach((corner, i) => arrow(p, corner, corners[(i + 1) % 3], color));
  p.clearDepth();
  const radius = 13 / unit(p);
  corners.forEach(({ x, y }, i) => {
    p.fill(i === held ? chalk : color);
    p.ellipse(x, y, 2 * radius, 2 * radius, 48);
  });
}

function line(p: p5, from: Vector3f, to: Vector3f): void {
  p.line(from.x, from.y, to.x, to.y);
}

/** An edge, with an arrowhead halfway along. */
function arrow(p: p5, from: Vector3f, to: Vector3f, color: string): void {
  p.stroke(color);
  p.strokeWeight(2);
  line(p, from, to);
  p.noStroke();
  p.push();
  p.translate((from.x + to.x) / 2, (from.y + to.y) / 2);
  p.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  p.fill(color);
  p.triangle(5, 0, -4, 3.4, -4, -3.4);
  p.pop();
}

function workings([a, b, c]: Vector3f[], area: number, color: string): string {
  const [u, v] = [b.sub(a), c.sub(a)];
  const factor = (value: number) => (value < 0 ? `(${value})` : value);
  const verdict = (sign: number) =>
    [
      '<td style="color: var(--back)">back',
      '<td>neither',
      '<td style="color: var(--front)">front',
    ][sign + 1];
  const sign = Math.sign(area);
  const [ux, uy, vx, vy] = [u.x, u.y, v.x, v.y].map(factor);
  return `
    <h2>${['Anticlockwise', 'Edge-on', 'Clockwise'][sign + 1]}</h2>
    <p style="margin: 0; font: 44px/1.1 var(--serif); color: ${color}">
      ${sign > 0 ? '+' : ''}${area + 0}</p>
    <pre>u = B − A = (${u.x}, ${u.y})\nv = C − A = (${v.x}, ${v.y})\n
area = ½ (ux·vy − uy·vx)\n     = ½ (${ux}·${vy} − ${uy}·${vx})</pre>
    <p>p5’s y axis points down, so a positive area runs clockwise. It is half
      the z of the normal u × v, which then points at you.</p>
    <h2>Seen like this, it is a</h2>
    <table>
      <tr><th>p5.cull</th>${verdict(sign)}</tr>
      <tr><th>Direct3D</th>${verdict(sign)}</tr>
      <tr><th>OpenGL, WebGL</th>${verdict(-sign)}</tr>
      <tr><th>LDraw</th>${verdict(-sign)}</tr>
    </table>`.replace(/-(?=\d)/g, '−');
}
