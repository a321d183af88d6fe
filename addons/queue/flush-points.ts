// The moments at which the fills that depthSort() holds back have to be in the picture.
import { wrap, type Framebuffer, type P5Class, type Renderer, type Sketch } from '../../lib/p5/internals.js';
import { surfacesOf } from '../../lib/p5/surface.js';

export function watchFlushPoints(p5: P5Class): void {
  const before = <T extends object>(
    owner: T,
    names: string,
    act: (self: T, first: unknown) => void,
  ): void => {
    for (const name of names.split(' ')) {
      wrap(
        owner,
        name,
        (original) =>
          function (...args) {
            act(this, args[0]);
            return original.apply(this, args);
          },
      );
    }
  };
  const flush = (renderer?: Renderer): void => renderer?.cullSurface?.sorter?.flush();
  const rendererOf = (framebuffer: Framebuffer): Renderer | undefined =>
    framebuffer.renderer ?? framebuffer.target?._renderer;
  const flushGraphics = (source: unknown): void =>
    flush(source instanceof p5.Graphics ? source._renderer : undefined);

  // It is read or wiped, the clip mask changes, or text is about to cut its glyphs' boxes into the depth buffer.
  before(
    p5.RendererGL.prototype,
    'filter get loadPixels updatePixels clear clearDepth beginClip _clearClip _renderText resize',
    flush,
  );
  before(p5.Framebuffer.prototype, 'end get loadPixels', (framebuffer) => flush(rendererOf(framebuffer)));
  before(p5.prototype, 'get save saveCanvas copy blend', (sketch: Sketch) => {
    for (const surface of surfacesOf(sketch._pInst ?? sketch)) surface.sorter?.flush();
  });
  // A p5.Graphics is drawn somewhere else.
  before(p5.Renderer2D.prototype, 'image', (_renderer, source) => flushGraphics(source));
  before(p5.Texture.prototype, 'update', (texture) => flushGraphics(texture.src));
  // A texture that a waiting fill uses is about to be drawn over.
  before(p5.Framebuffer.prototype, 'begin', (framebuffer) => {
    for (const texture of [framebuffer, framebuffer.color])
      rendererOf(framebuffer)?.cullSurface?.sorter?.beforeChange(texture);
  });
}
