import { element } from '../addons/panel/index.js';

export { element };

export function download(fileName: string, data: Blob | string | Uint8Array): void {
  const href = URL.createObjectURL(data instanceof Blob ? data : new Blob([data as BlobPart]));
  element('a', { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Makes the browser ask before this window is closed, reloaded or left, or no longer ask. */
export function askBeforeLeaving(asks: boolean): void {
  window.onbeforeunload = asks ? (event) => event.preventDefault() : null;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const noWebGL =
  'This browser has no WebGL, which these sketches draw with. Turn on hardware acceleration in its settings, or try another browser.';

export function hasWebGL(): boolean {
  const canvas = element('canvas', { width: 1, height: 1 });
  const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return gl !== null;
}
