import type { FrameCalls, Remote } from '../channel.js';
import { framesPerSecond } from '../state.js';
import type { Exported } from './exported.js';

type Sketch = Remote<FrameCalls>;

/** The current frame, with `longSide` pixels on its longer side or else as it is on the screen. */
export function exportPng(sketch: Sketch, longSide?: number): Promise<Exported> {
  return holding(sketch, longSide, async () => {
    const picture = await sketch.picture();
    const { width, height } = picture;
    const kept = longSide && Math.max(width, height) !== longSide;
    const why = kept
      ? ' The sketch draws over its earlier frames, so it cannot be drawn again at another size.'
      : '';
    return ['png', await encode(picture, 'image/png'), `${width} × ${height} pixels.${why}`];
  });
}

/** Frames 0, 1, 2… at 60 a second, however long each takes to draw. `onProgress` may throw to stop it. */
export async function exportVideo(
  sketch: Sketch,
  longSide: number | undefined,
  seconds: number,
  onProgress: (done: number, all: number) => void,
): Promise<Exported> {
  const { createVideoEncoder } = await import('./video-encoder.js');
  return holding(sketch, longSide, async () => {
    const frames = seconds * framesPerSecond;
    const first = await sketch.picture(0);
    const encoder = await createVideoEncoder(first.width, first.height);
    try {
      for (let frame = 0; frame < frames; frame++) {
        await encoder.add(frame === 0 ? first : await sketch.picture(frame), frame);
        onProgress(frame + 1, frames);
      }
    } catch (error) {
      await encoder.cancel();
      throw error;
    }
    return encoder.finish();
  });
}

export function encode(picture: ImageBitmap, type: string): Promise<Blob> {
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext('2d')!.drawImage(picture, 0, 0);
  picture.close();
  return canvas.convertToBlob({ type, quality: 0.9 });
}

async function holding<T>(sketch: Sketch, longSide: number | undefined, work: () => Promise<T>): Promise<T> {
  try {
    await sketch.hold(longSide);
    return await work();
  } finally {
    await sketch.release();
  }
}
