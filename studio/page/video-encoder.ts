import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from 'mediabunny';
import { framesPerSecond } from '../state.js';
import type { Exported } from './exported.js';

export interface Encoder {
  add(picture: ImageBitmap, frame: number): Promise<void>;
  finish(): Promise<Exported>;
  cancel(): Promise<void>;
}

/** MP4 where the browser can encode H.264, and WebM elsewhere. */
export async function createVideoEncoder(pictureWidth: number, pictureHeight: number): Promise<Encoder> {
  // Video keeps colour for blocks of two by two pixels.
  const [width, height] = [pictureWidth & ~1, pictureHeight & ~1];
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height });
  if (!codec)
    throw new Error(
      'This browser cannot encode video of this size here. It needs WebCodecs, over https or on localhost.',
    );

  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d')!;
  const format = codec === 'avc' ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  // A fifth of a bit a pixel, which is 25 Mbit/s at 1080p: hard edges need more than camera footage does.
  const bitrate = Math.round(Math.max(4e6, (width * height * framesPerSecond) / 5));
  const source = new CanvasSource(canvas, { codec, bitrate });
  output.addVideoTrack(source, { frameRate: framesPerSecond });
  await output.start();

  return {
    add(picture, frame) {
      context.fillRect(0, 0, width, height);
      context.drawImage(picture, 0, 0);
      picture.close();
      return source.add(frame / framesPerSecond, 1 / framesPerSecond);
    },
    async finish() {
      await output.finalize();
      const video = new Blob([output.target.buffer!], { type: format.mimeType });
      return [format.fileExtension.slice(1), video, `${width} × ${height} pixels.`];
    },
    cancel: () => output.cancel(),
  };
}
