// The moments at which draws that are held back have to be in the picture.
import type { Framebuffer, Renderer, Sketch } from '../../lib/p5/internals.js';
import { each, type Patch } from '../../lib/p5/patches/patch.js';
import { surfacesOf } from '../../lib/p5/surface.js';
import { queueIfAny, type Queue } from './queue.js';

const before =
  <Owner>(act: (owner: Owner, firstArgument: unknown) => void) =>
  (original: (...args: unknown[]) => unknown) =>
    function (this: Owner, ...args: unknown[]) {
      act(this, args[0]);
      return original.apply(this, args);
    };

const queueOfRenderer = (renderer?: Renderer): Queue | undefined => queueIfAny(renderer?.cullSurface);
const queueOfFramebuffer = ({ renderer, target }: Framebuffer): Queue | undefined =>
  queueOfRenderer(renderer ?? target?._renderer);
const flushIfGraphics = (source: unknown): void =>
  queueOfRenderer((source as Partial<Sketch> | undefined)?._renderer)?.flush();

const flushRenderer = before((renderer: Renderer) => queueOfRenderer(renderer)?.flush());

export const flushPoints: Patch[] = [
  {
    // It is read or wiped, the clip mask changes, or text is about to cut its glyphs' boxes into the depth buffer.
    owner: 'RendererGL',
    methods: each(
      [
        'filter',
        'get',
        'loadPixels',
        'updatePixels',
        'clear',
        'clearDepth',
        'beginClip',
        '_clearClip',
        '_renderText',
        'resize',
      ],
      flushRenderer,
    ),
  },
  {
    owner: 'p5',
    methods: each(
      ['get', 'save', 'saveCanvas', 'copy', 'blend'],
      before((sketch: Sketch) =>
        surfacesOf(sketch._pInst ?? sketch).forEach((surface) => queueIfAny(surface)?.flush()),
      ),
    ),
  },
  {
    owner: 'Framebuffer',
    methods: {
      ...each(
        ['end', 'get', 'loadPixels'],
        before((framebuffer: Framebuffer) => queueOfFramebuffer(framebuffer)?.flush()),
      ),
      // A texture that a waiting draw uses is about to be drawn over.
      begin: before((framebuffer: Framebuffer) => {
        for (const texture of [framebuffer, framebuffer.color])
          queueOfFramebuffer(framebuffer)?.beforeChange(texture);
      }),
    },
  },
  // A p5.Graphics is drawn somewhere else.
  { owner: 'Renderer2D', methods: { image: before((_renderer, source) => flushIfGraphics(source)) } },
  {
    owner: 'Texture',
    methods: { update: before((texture: { src: unknown }) => flushIfGraphics(texture.src)) },
  },
];
