import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const folder = new URL('../../sketches/', import.meta.url);
const read = (file) => readFileSync(new URL(file, folder), 'utf8');

// The formatter is held to 80 columns too, but leaves strings, comments and GLSL as they are.
test.each(readdirSync(folder).filter((file) => /\.[jt]s$/.test(file)))('%s fits 80 columns', (file) => {
  expect(read(file).match(/^.{81,}/gmu)).toBeNull();
});

test.each(['orbiting-triangle.ts', 'culled-sphere.ts', 'static-camera.ts'])(
  '%s shows the hack in 50 lines',
  (file) => {
    const source = read(file);
    expect(source.trimEnd().split('\n').length).toBeLessThanOrEqual(50);
    expect(source).toContain('if (visible(camera, face))');
  },
);
