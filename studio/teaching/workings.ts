// What visible() works out for one face: its normal on the canvas, and a diagram and the sums beside it.
import type p5 from 'p5';
import { dot, subtract, type Point, type Vector3f } from '../../lib/hack/vector.js';
import { faceNormal, visible, type Face } from '../../lib/hack/visible.js';
import type { AnyStudio } from '../definition.js';
import { arrow } from './arrow.js';
import { lightFrom } from './lights.js';

const [GREEN, PINK, BLUE, CHALK] = ['#80ff80', '#ff8080', '#5b8dff', '#e6e3da'];
/** The radius of the camera's circle in the diagram. */
const ORBIT = 50;

/** For an upright face, and a camera that circles the origin with +y up on the canvas. */
export function showWorkings({ p, side, report, uncounted }: AnyStudio, camera: Vector3f, face: Face): void {
  const normal = faceNormal(face);
  const unit = normal.normalize();
  /** The point of the face's plane that is nearest the origin. */
  const foot = unit.mult(dot(unit, face[0]));
  uncounted(() => drawNormal(p, camera, foot, unit.mult(0.44 * camera.mag())));

  const seen = visible(camera, face);
  const angle = Math.acos(dot(camera.sub(foot).normalize(), unit));
  const verdict = `${whole(dot(subtract(camera, face[0]), normal))}, ${seen ? 'visible' : 'not visible'}`;
  report('visible()', String(seen));
  side.innerHTML = `
    <h2>From above</h2>${diagram(camera, face, foot, seen)}
    <table>
      <tr><th>Camera</th><td>${triple(camera)}</td></tr>
      <tr><th>Normal</th><td>${triple(normal)}</td></tr>
      <tr><th>Angle</th><td>${whole(degrees(angle))}°</td></tr>
      <tr><th width="45%">Dot product</th><td style="color: ${seen ? GREEN : PINK}">${verdict}</td></tr>
    </table>
    <p><small>These are the green face’s sums. The pink one’s normal is the opposite.</small></p>`;
}

/** Solid where the camera can see it, and faint where the face is in the way. */
function drawNormal(p: p5, camera: Vector3f, foot: Vector3f, way: Vector3f): void {
  p.push();
  p.noStroke();
  p.cullFace('back');
  lightFrom(p, camera);
  p.ambientLight(70);
  for (const color of [BLUE, `${BLUE}50`]) {
    p.fill(color);
    arrow(p, foot, foot.add(way), way.mag() / 7);
    p.clearDepth();
  }
  p.pop();
}

function diagram(camera: Point, face: Face, foot: Point, seen: boolean): string {
  // Looking down the y axis, with z down the page, x runs to the left.
  const scale = ORBIT / Math.hypot(camera.x, camera.z);
  const onPage = ({ x, z }: Point) => ({ x: -x * scale, y: z * scale });
  const heading = (way: Point) => Math.atan2(way.z, -way.x);
  const [at, eye] = [onPage(foot), onPage(subtract(camera, foot))];
  const [facing, looking] = [heading(faceNormal(face)), heading(subtract(camera, foot))];
  const [cos, sin] = [Math.cos(facing), Math.sin(facing)];
  const [turn, reach] = [looking - facing, Math.hypot(eye.x, eye.y)];
  const ends = face.map((corner) => onPage(subtract(corner, foot))).map(({ x, y }) => y * cos - x * sin);
  const edge = `${Math.min(...ends)}V${Math.max(...ends)}`;
  const pointer = (length: number) =>
    `<path d="M0 0H${length - 2}" /><path d="M-5 2.2 0 0 -5 -2.2z" transform="translate(${length})" />`;
  return `
    <svg viewBox="-68 -68 136 136" fill="none" stroke-width=".7" font-size="5.4" text-anchor="middle" role="img"
        aria-label="The camera is ${seen ? 'in front of' : 'behind'} the triangle"
        style="max-height: 42vh; width: 100%">
      <circle r="${ORBIT}" stroke="#555850" stroke-dasharray="1 2" />
      <g transform="translate(${at.x} ${at.y})">
        <g transform="rotate(${degrees(facing)})">
          <path d="M0 -50a50 50 0 0 1 0 100z" fill="${GREEN}" opacity=".09" />
          <path d="M0 -50a50 50 0 0 0 0 100z" fill="${PINK}" opacity=".09" />
          <path d="M0 0H13A13 13 0 0 ${+(Math.sin(turn) > 0)} ${13 * Math.cos(turn)} ${13 * Math.sin(turn)}z"
            fill="${seen ? GREEN : PINK}" opacity=".4" />
          <path d="M.7 ${edge}" stroke="${GREEN}" stroke-width="1.4" />
          <path d="M-.7 ${edge}" stroke="${PINK}" stroke-width="1.4" />
          <g stroke="${BLUE}" fill="${BLUE}" stroke-width="1.2">${pointer(30)}</g>
        </g>
        <g stroke="${CHALK}" fill="${CHALK}" transform="rotate(${degrees(looking)})">
          ${pointer(reach - 5)}<circle cx="${reach}" r="2.4" />
        </g>
        <text x="${37 * cos}" y="${37 * sin + 2}" fill="var(--unknown)">normal</text>
        <text x="${eye.x * 1.16}" y="${eye.y * 1.05 + (eye.y > 0 ? 8 : -4.5)}" fill="${CHALK}">camera</text>
      </g>
    </svg>`;
}

const degrees = (radians: number): number => (radians * 180) / Math.PI;
/** `String` gives −0 no sign, where `toFixed` would. */
const whole = (value: number): string => String(Math.round(value)).replace('-', '−');
const triple = ({ x, y, z }: Point): string => `(${[x, y, z].map(whole).join(', ')})`;
