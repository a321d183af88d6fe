import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { extname } from 'node:path';

export interface References {
  /** The files that it needs. Each is a list of the ways to read one name, of which the first that exists counts. */
  files: string[][];
  /** The strings of a data file, from which a sketch may make paths. */
  words: string[];
}

/** What a file refers to: an OBJ its MTLs, an MTL its maps, an LDraw file its subfiles, a glTF its buffers. */
export function referencesOf(file: string): References {
  const ending = extname(file).slice(1).toLowerCase();
  const references: References = { files: [], words: [] };
  if (ending === 'obj') {
    // A line may hold several names, or one with spaces.
    const names = statements(file, /^[ \t]*mtllib[ \t]+(.+)/gim).flatMap((line) =>
      line.split(/(?<=\.mtl)\s+/i),
    );
    references.files = names.map(spellings);
  } else if (ending === 'mtl') {
    const maps = statements(file, /^[ \t]*(?:map_\w+|bump|disp|decal|refl|norm)[ \t]+(.+)/gim);
    references.files = maps.map((map) => spellings(map.replace(mapOptions, '')));
  } else if (['ldr', 'mpd', 'dat'].includes(ending)) {
    const blocks = new Set(
      statements(file, /^[ \t]*0[ \t]+FILE[ \t]+(.+)/gim).map((name) => name.toLowerCase()),
    );
    const names = new Set(statements(file, /^[ \t]*1(?:[ \t]+\S+){13}[ \t]+(.+)/gm));
    references.files = [...names]
      .filter((name) => !blocks.has(name.toLowerCase()))
      .map((name) => [slashed(name)]);
  } else if (ending === 'gltf') {
    references.files = stringsOfJson(file, 'uri').map((uri) => [uri, uri.replaceAll('%20', ' ')]);
  } else if (ending === 'json') {
    references.words = stringsOfJson(file);
  } else if (['txt', 'csv', 'tsv'].includes(ending)) {
    references.words = statements(file, /([^\r\n,;\t"]+)/g);
  }
  return references;
}

/** Such as `-s 1 1 1 -clamp on` before a map's name. */
const mapOptions = /^(?:-(?:(?:imfchan|type)\s+\S+|\w+(?:\s+(?:[-+]?[\d.]+|on|off)(?=\s))+)\s+)+/i;

const slashed = (name: string) => name.replaceAll('\\', '/');

/** Exporters often write the path that the file had on their own machine. */
function spellings(name: string): string[] {
  const path = slashed(name.replace(/\s+#.*/, '').replace(/^"(.*)"$/, '$1'));
  return [path, path.replace(/.*\//, '')];
}

/** The pattern's first group in each line. It reads in pieces, as a model can be longer than a string may be. */
function statements(file: string, pattern: RegExp): string[] {
  const found = new Set<string>();
  const [descriptor, piece, decoder] = [openSync(file, 'r'), Buffer.alloc(1 << 20), new TextDecoder()];
  try {
    for (let rest = '', size = 1; size > 0;) {
      size = readSync(descriptor, piece);
      const text = rest + decoder.decode(piece.subarray(0, size), { stream: true });
      const end = size > 0 ? Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1 : text.length;
      for (const [, statement] of text.slice(0, end).matchAll(pattern)) found.add(statement.trim());
      rest = text.slice(end);
    }
  } finally {
    closeSync(descriptor);
  }
  return [...found];
}

/** Its strings, or only those under this key. A file that is not JSON has none: the sketch will say so. */
function stringsOfJson(file: string, onlyKey?: string): string[] {
  const strings = new Set<string>();
  try {
    JSON.parse(new TextDecoder().decode(readFileSync(file)), (key, value) => {
      if (typeof value === 'string' && key === (onlyKey ?? key)) strings.add(value);
      return value;
    });
  } catch {
    return [];
  }
  return [...strings];
}
