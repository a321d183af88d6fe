// Zip and zip64, by PKWARE's APPNOTE, section 4. The directory is read once, and a file only when it is asked for.
// The small zip libraries check no checksums, and the one that does is larger than all our readers together.
import { ModelError } from '../errors.js';
import { bytesOf, decodeName } from './bytes.js';

const END_RECORD = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const ZIP64_FIELD = 1;
/** In place of a size or an offset, says that the true one is in the zip64 field. */
const SEE_ZIP64 = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;
const ENCRYPTED = 1;
const DAMAGED = 'the zip is damaged or is no zip';

export type ZipEntry = [path: string, read: () => Promise<Uint8Array>];

export function listZip(zip: Uint8Array, name: string): ZipEntry[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => u32(at) + u32(at + 4) * 2 ** 32;

  async function unpack(entry: number): Promise<Uint8Array> {
    // The zip64 field holds, in this order, only those of the three that need it.
    let field = entry + 46 + u16(entry + 28);
    const fieldsEnd = field + u16(entry + 30);
    while (field + 4 <= fieldsEnd && u16(field) !== ZIP64_FIELD) field += 4 + u16(field + 2);
    const [, packedSize, header] = [24, 20, 42].map((offset) =>
      u32(entry + offset) === SEE_ZIP64 ? u64((field += 8) - 4) : u32(entry + offset),
    );
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    const packed = zip.slice(start, start + packedSize);
    if (u16(entry + 10) === STORED) return packed;
    return bytesOf(new Response(packed).body!.pipeThrough(new DecompressionStream('deflate-raw')));
  }

  async function read(entry: number, path: string): Promise<Uint8Array> {
    const fail = (cause: string): never => {
      throw new ModelError(path, 0, cause);
    };
    if (u16(entry + 8) & ENCRYPTED) fail('the zip needs a password: unpack it first');
    if (![STORED, DEFLATED].includes(u16(entry + 10)))
      fail('the zip is not packed with deflate: unpack it first');
    const bytes = await unpack(entry).catch(() => fail(DAMAGED));
    return crc32(bytes) === u32(entry + 16) ? bytes : fail('the zip is damaged: the checksum is wrong');
  }

  const entries: ZipEntry[] = [];
  try {
    // A comment may follow the end record. Reading past either end of the bytes throws.
    let end = zip.length - 22;
    while (u32(end) !== END_RECORD) end--;
    const isZip64 = end >= 20 && u32(end - 20) === ZIP64_LOCATOR;
    const count = isZip64 ? u64(u64(end - 12) + 32) : u16(end + 10);
    let at = isZip64 ? u64(u64(end - 12) + 48) : u32(end + 16);
    for (; u32(at) === DIRECTORY_ENTRY; at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32)) {
      const entry = at;
      const path = decodeName(zip.subarray(at + 46, at + 46 + u16(at + 28)));
      entries.push([path, () => read(entry, path)]);
    }
    if (entries.length >= count) return entries;
  } catch {
    // As for a directory that ends too soon.
  }
  throw new ModelError(name, 0, DAMAGED);
}

const CRC_TABLE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
