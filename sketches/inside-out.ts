import { sketch } from 'p5.cull/studio';

const plasters = [
  '#27408b',
  '#7a4a9c',
  '#d9577c',
  '#e8603a',
  '#f2a541',
  '#f1d3a8',
  '#3f9c9a',
];
const [night, ivory] = ['#14142b', '#fff0dc'];

// A room runs from -1 to 1, and what stands in it is measured by that.
const innerRoom = 0.56;
const ballRadius = 0.4;
const offCenter = 0.15;
/** Keeps a floor just above the one that it stands on. */
const lift = 0.002;
/** A wall has so many arches, or a round window. */
const roundWindow = -1;
const leftWalls = [1, 2, 3, 4];
const rightWalls = [0, 0, roundWindow, 1];
/** The sun's bearing and its swing, in radians, and the rooms' in degrees. */
const [sunBearing, sunSwing, roomSwing] = [5.15, 0.35, 5];
const [sunPace, roomPace] = [1 / 4, 1 / 3];

const vertex = `
attribute vec3 aPosition;
uniform mat4 uModelViewMatrix, uProjectionMatrix;
varying vec3 at;

void main() {
  at = aPosition;
  gl_Position = uProjectionMatrix * uModelViewMatrix * vec4(at, 1);
}`;

const fragment = `
precision highp float;
uniform vec3 sun, plaster;
uniform float left, right, ball, offCenter, isBall, pixel;
varying vec3 at;

const float ARCADE = 1.6, ARCH_TOP = -.6, ARCH_SHARE = .33, WIDEST_ARCH = .4;
const float WINDOW_Y = -.15, WINDOW_RADIUS = .5;
const float WALL_DEPTH = .07, SILL = .05;
const float PENUMBRA = .012, SUNLIGHT = .64, GRAIN = .05;
const float CORNER_DARK = .3, CORNER_SHARP = 2.2, BALL_DARK = .8;
// The glow of the shade: overall, and more toward the floor and the right.
const float GLOW = .8, GLOW_DOWN = .16, GLOW_RIGHT = .17, BALL_RIM = .3;
const vec3 SUN = vec3(1.3, 1.02, .68), SHADOW = vec3(.36, .24, .5);
const vec3 ZENITH = vec3(.5, .72, .8), HORIZON = vec3(1, .92, .76);

// 1 where the wall at q is open, and 0 where it is solid.
float opening(vec3 q, float blur) {
  vec2 wall = abs(q.x) > abs(q.z) ? vec2(q.z, left) : vec2(q.x, right);
  float along = wall.x, arches = wall.y;
  if (abs(q.y) > .999 && blur > pixel || arches == 0.) return 0.;
  float bay = ARCADE / arches;
  float radius = min(ARCH_SHARE * bay, WIDEST_ARCH);
  float inBay = mod(clamp(along + ARCADE / 2., 0., ARCADE), bay) - bay / 2.;
  float arch = length(vec2(inBay, min(q.y - ARCH_TOP - radius, 0.))) - radius;
  float window = length(vec2(along, q.y - WINDOW_Y)) - WINDOW_RADIUS;
  return 1. - smoothstep(-blur, blur, arches < 0. ? window : arch);
}

void main() {
  // q is this point in the room, and n its normal.
  float isRoom = 1. - isBall;
  vec3 center = vec3(offCenter, 1. - ball, offCenter), a = abs(at);
  vec3 inward = -sign(at) * step(max(a.yzx, a.zxy), a);
  vec3 n = isBall > 0. ? normalize(at) : inward;
  vec3 q = isBall > 0. ? center + at * ball : at * 2.;

  // The sun reaches q if the way to it leaves by an opening, past the ball.
  vec3 ways = (sign(sun) - q) / sun, toBall = center - q;
  float way = min(ways.x, min(ways.y, ways.z));
  float light = opening(q + way * sun, 1.1 * pixel + PENUMBRA * way);
  light *= smoothstep(0., .2, dot(n, sun));
  if (isBall < 1. && dot(toBall, sun) > 0.)
    light *= smoothstep(-.03, 0., length(cross(toBall, sun)) - ball);

  // The shade darkens toward the corners, and near the ball.
  vec3 corner = exp(-CORNER_SHARP * (1. - abs(q))) * (1. - abs(n));
  vec3 open = 1. - CORNER_DARK * corner;
  float glow = GLOW + GLOW_DOWN * (q.y - n.y) + GLOW_RIGHT * n.x;
  glow = open.x * open.y * open.z * (glow - BALL_RIM * isBall * n.z);
  float nearBall = max(dot(n, toBall), 0.) / pow(length(toBall), 3.);
  glow *= 1. - BALL_DARK * isRoom * nearBall * ball * ball;
  float noise = fract(sin(dot(gl_FragCoord.xy, vec2(12.99, 78.23))) * 43758.5);
  glow += GRAIN * noise;
  vec3 shade = pow(plaster, vec3(2. - glow)) * mix(SHADOW, vec3(1), glow);
  vec3 room = mix(shade, mix(plaster, SUN, SUNLIGHT), light);

  // An opening shows the wall's thickness, and then the sky.
  vec3 sky = mix(ZENITH, HORIZON, smoothstep(-.9, .8, q.y));
  vec3 reveal = plaster * .9 + .12;
  vec3 beyond = q - WALL_DEPTH * n.zyx + vec3(0, SILL, 0);
  vec3 outside = mix(reveal, sky, opening(beyond, pixel));
  float isWall = isRoom * step(abs(n.y), .5);
  gl_FragColor = vec4(mix(room, outside, isWall * opening(q, pixel)), 1);
}`;

sketch({
  title: 'Inside out',
  group: 'art',
  order: 2,
  description:
    'Closed boxes, one within another, drawn without the walls that face ' +
    'you: each becomes a room. The missing walls still keep out the sun. ' +
    'Walk around, and the rooms stay open to you.',
  params: {
    rooms: { value: 4, min: 1, max: 7, step: 1 },
    sunHeight: { value: 0.55, min: 0.15, max: 1.1, step: 0.01 },
    twist: { value: 0, min: -30, max: 30, step: 1 },
    remove: { value: 'front', options: ['front', 'back'] },
  },
  seed: 1,
  orbit: { radius: 1.85, yaw: Math.PI / 4, pitch: 0.55, fov: 0.2 },
  cull: false,

  draw({ p, params, time, memo }) {
    const shader = memo('shader', [], () => p.createShader(vertex, fragment));
    const set = (uniforms: Record<string, number | number[]>) => {
      for (const name in uniforms) shader.setUniform(name, uniforms[name]);
    };
    const rgb = (hex: string) =>
      [p.red(hex), p.green(hex), p.blue(hex)].map((value) => value / 255);
    // The rooms take the plasters in turn, forward or backward.
    const first = Math.floor(p.random(plasters.length));
    const stride = p.random([1, 1, plasters.length - 1]);
    const sway = roomSwing * Math.sin(roomPace * time);
    const turn = p.radians(params.twist + sway);
    const rise = Math.tan(params.sunHeight);
    let bearing = sunBearing + sunSwing * Math.sin(sunPace * time);
    // The outer room is about three of its units high on the canvas.
    let pixel = 3 / p.height / p.pixelDensity();

    p.background(night);
    p.noStroke();
    p.shader(shader);
    p.cullFace(params.remove);
    for (let room = 0; room < params.rooms; room++) {
      const isLast = room === params.rooms - 1;
      const sun = p.createVector(Math.sin(bearing), -rise, Math.cos(bearing));
      sun.normalize();
      set({
        sun: [sun.x, sun.y, sun.z],
        plaster: rgb(plasters[(first + room * stride) % plasters.length]),
        left: p.random(leftWalls),
        right: p.random(rightWalls),
        ball: isLast ? ballRadius : 0,
        isBall: 0,
        offCenter,
        pixel,
      });
      p.box(2);

      const size = isLast ? ballRadius : innerRoom;
      p.translate(offCenter, 1 - lift - size, offCenter);
      p.scale(size);
      if (!isLast) p.rotateY(turn);
      bearing -= turn;
      pixel /= size;
    }
    set({ isBall: 1, plaster: rgb(ivory) });
    p.cullFace('back');
    p.sphere(1, 48, 24);
  },
});
