// A link's fragment, version 1: URL fields for the state, and last of all the source, gzipped, in base64url.
import { cullModes, freshState, type State } from '../state.js';

export const maxSourceBytes = 500_000;
export const maxLinkLength = 60_000;

export interface Link {
  state: State;
  source?: string;
  typescript?: boolean;
}

const damaged =
  'This link is damaged: part of it is missing or changed. Ask for it again, and copy all of it.';

/** The fields that the address bar shows. `source` is what `sourceFields` gave. */
export function writeLink(
  { params, frame, paused, seed, cull, camera }: State,
  source?: SourceFields,
): string {
  const fields = {
    v: 1,
    // Before the rest, so that a link that is cut off anywhere is known to be.
    source: source?.source,
    seed,
    cull,
    paused: paused ? 1 : undefined,
    frame: frame || undefined,
    camera: camera?.join('_'),
    ...Object.fromEntries(Object.entries(params).map(([name, text]) => [`p.${name}`, text])),
    code: source?.code,
  };
  const given = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return `#${new URLSearchParams(given).toString()}`;
}

export interface SourceFields {
  source: 'js' | 'ts';
  code: string;
}

export async function sourceFields(source: string, typescript = false): Promise<SourceFields> {
  const text = new Blob([source]);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  if (text.size > maxSourceBytes || (packed.byteLength * 4) / 3 > maxLinkLength) {
    throw new RangeError('This sketch is too long for a link. Export it as an HTML file instead.');
  }
  const base64 = btoa(String.fromCharCode(...new Uint8Array(packed)));
  return {
    source: typescript ? 'ts' : 'js',
    code: base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
  };
}

export async function readLink(fragment: string): Promise<Link> {
  const state = freshState();
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  const version = fields.get('v') ?? '1';
  if (Number(version) > 1)
    throw new Error(`This link has format ${Number(version)}, from a later p5.cull than this one.`);
  if (version !== '1' || fields.has('source') !== fields.has('code')) throw new Error(damaged);

  const number = (text: string) => {
    if (text.trim() === '' || !Number.isFinite(Number(text))) throw new Error(damaged);
    return Number(text);
  };
  for (const [name, text] of fields) {
    if (name.startsWith('p.')) state.params[name.slice(2)] = text;
    else if (name === 'seed') state.seed = number(text);
    else if (name === 'frame') state.frame = Math.max(0, Math.floor(number(text)));
    else if (name === 'paused') state.paused = text === '1';
    else if (name === 'camera') state.camera = text.split('_').map(number);
    else if (name === 'cull') state.cull = cullModes.find((mode) => mode === text);
  }
  const code = fields.get('code');
  return code === null
    ? { state }
    : { state, source: await unpack(code), typescript: fields.get('source') === 'ts' };
}

async function unpack(code: string): Promise<string> {
  const oversized = new RangeError(
    `This link is too large. The limits are ${maxLinkLength / 1000},000 characters of code and ${maxSourceBytes / 1000} kB of source.`,
  );
  if (code.length > maxLinkLength) throw oversized;
  const chunks: BlobPart[] = [];
  let size = 0;
  try {
    const packed = Uint8Array.from(atob(code.replaceAll('-', '+').replaceAll('_', '/')), (byte) =>
      byte.charCodeAt(0),
    );
    // gzip ends with a checksum, which the stream checks.
    const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
    for (let chunk; size <= maxSourceBytes && (chunk = (await reader.read()).value); size += chunk.length)
      chunks.push(chunk);
  } catch {
    throw new Error(damaged);
  }
  if (size > maxSourceBytes) throw oversized;
  return new Blob(chunks).text();
}
