// The comparison page's plate in the gallery: an emblem, not a measurement.
import { sketch } from 'p5.cull/studio';

const lanes = [
  ['#a39e8f', 2],
  ['#f58a80', 1],
  ['#ece2cd', 5],
  ['#f0b850', 8],
  ['#7fa6e0', 7],
  ['#5fd68d', 12],
] as const;

sketch({
  title: 'Compare the methods',
  group: 'tools',
  order: 0,
  page: 'compare.html',
  description:
    'Time every way of culling on your own machine, on our scenes or on a ' +
    'model of yours.',
  animate: false,
  cull: false,

  draw({ p }) {
    const half = 215;
    p.background('#101110');
    p.ortho(
      (-half * p.width) / p.height,
      (half * p.width) / p.height,
      -half,
      half,
      1,
      4000,
    );
    p.cullFace('back');
    p.fastLighting();
    p.noStroke();
    p.ambientLight(95);
    p.directionalLight(235, 235, 235, -0.45, 0.6, -0.65);
    p.translate(0, 48, 0);
    p.rotateX(-0.5);
    p.rotateY(0.6);
    lanes.forEach(([color, bricks], lane) => {
      p.fill(color);
      for (let brick = 0; brick < bricks; brick++) {
        p.push();
        p.translate((lane - 2.5) * 74, 70 - brick * 21, 0);
        p.box(54, 19, 54);
        p.pop();
      }
    });
  },
});
