import { expect, test } from 'vitest';
import { readMesh } from '../../../addons/index.js';

test('too many triangles are counted and refused before the file is read', async () => {
  // Reading would stop at the first "x".
  const bytes = Buffer.alloc(8 * 20_000_001, 'f x x x\n');
  await expect(readMesh(bytes, 'a.obj')).rejects.toThrow(/a.obj:20000001: .*more than 20 million triangles/);
});
