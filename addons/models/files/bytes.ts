import { ModelError } from '../errors.js';

const decoder = new TextDecoder();

export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);

/**
 * A name as text that differs whenever its bytes do. Decoding alone would make one name of Windows-1252's
 * "Grün" and "Grön", so a name that is not UTF-8 has its high bytes spelled out: "Gr%FCn".
 */
export function decodeName(bytes: Uint8Array): string {
  const text = decode(bytes);
  if (!text.includes('\ufffd')) return text;
  const spell = (byte: number) =>
    byte < 128 ? String.fromCharCode(byte) : `%${byte.toString(16).toUpperCase()}`;
  return Array.from(bytes, spell).join('');
}

export async function bytesOf(source: Blob | ArrayBuffer | Uint8Array | ReadableStream): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  return new Uint8Array(await new Response(source).arrayBuffer());
}

/** Returns nothing if the server has no such file. Object stores say so with 403. */
export async function download(url: string, signal?: AbortSignal): Promise<Uint8Array | undefined> {
  try {
    const response = await fetch(url, { signal });
    const body = await response.arrayBuffer();
    if (response.ok) return new Uint8Array(body);
    if ([403, 404, 410].includes(response.status)) return undefined;
    throw new Error(`status ${response.status}`);
  } catch (error) {
    signal?.throwIfAborted();
    throw new ModelError(url, 0, `cannot be fetched (${(error as Error).message})`);
  }
}

/** Servers often answer a missing file with a page, and with status 200. */
export function isWebPage(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, 256);
  return !start.includes(0) && /^\s*<[!?a-z]/i.test(decode(start));
}

/** Such a file has no line that we know, and would pass for an empty one. */
export function refuseUtf16(bytes: Uint8Array, file: string): void {
  if (bytes[0] + bytes[1] === 0xff + 0xfe) throw new ModelError(file, 1, 'this is UTF-16: save it as UTF-8');
}
