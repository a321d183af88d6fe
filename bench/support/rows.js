// The scenes of frames.bench.js: generated, or read from a folder.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { exterior } from '../../addons/mending/exterior.js';
import { Mesh } from '../../lib/mesh/mesh.js';
import { splitByOrientation } from '../../lib/mesh/partition.js';
import { readMeshFile } from '../../cli/index.js';
import { bricks, placed, scan, sphere } from '../../studio/compare/scenes.js';

/** Smaller models are outside the goals, and are timed only when asked for by name. */
const LEAST_TRIANGLES = 60_000;
const LARGE = 900_000;

const GENERATED = [
  { name: 'scan 70k', kinds: ['scans'], load: () => scan(70_000) },
  { name: 'sphere 200k', kinds: ['scans'], load: () => sphere(200_000) },
  { name: 'scan 1M', kinds: ['scans'], load: () => scan(1e6, 2) },
  { name: 'bricks 100k', kinds: ['bricks', 'exterior'], load: () => bricks(100_000) },
  { name: 'bricks 1M', kinds: ['bricks', 'exterior', 'inside'], load: () => bricks(1e6) },
  { name: 'bricks 3M', kinds: ['bricks'], load: () => bricks(3e6) },
];

/** Yields `{ name, kind, whole, ours }`. three.js draws `whole`, and so do we unless there is an `ours`. */
export async function* rows({ folder, library, only, wanted }) {
  for (const source of folder ? modelsIn(folder, library) : GENERATED) {
    const nameOf = (kind) => (kind === source.kinds[0] ? source.name : `${source.name}, ${kind}`);
    const kinds = source.kinds.filter((kind) => wanted(kind) && (!only || only.test(nameOf(kind))));
    if (kinds.length === 0) continue;
    let whole;
    try {
      whole = asOneJob(await source.load());
    } catch (error) {
      console.error(`Left out ${source.name}: ${error.message}`);
      continue;
    }
    if (!only && whole.faceCount < LEAST_TRIANGLES) {
      console.error(`Left out ${source.name}: only ${whole.faceCount} triangles.`);
      continue;
    }
    for (const kind of kinds) {
      if (kind === 'inside' && whole.faceCount < LARGE) continue;
      yield {
        name: nameOf(kind),
        kind,
        whole,
        ours: kind === 'exterior' ? exterior(whole) : undefined,
      };
    }
  }
}

function modelsIn(
  folder,
  library = [folder, join(folder, 'ldraw')].find((at) => existsSync(join(at, 'parts'))),
) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => /\.(obj|stl|ldr|mpd)$/i.test(path) && !/^LDC(onfig|fgalt)/i.test(basename(path)))
    .sort((a, b) => a.localeCompare(b))
    .map((path) => {
      const up = { obj: 'y', stl: 'z' }[path.slice(-3).toLowerCase()];
      return {
        name: basename(path).slice(0, -4),
        kinds: up ? ['scans'] : ['bricks', 'exterior', 'inside'],
        load: async () => placed(await readMeshFile(join(folder, path), { library }), up ?? '-y'),
      };
    });
}

/**
 * A mesh that one opaque, front-sided draw call gets right, so that both sides have the same job: glass
 * is made opaque, and a two-sided face is given once each way round, as three.js's LDrawLoader gives it.
 */
function asOneJob(mesh) {
  const backs = splitByOrientation(mesh)[1].flip().indices;
  const indices = new Uint32Array(mesh.indices.length + backs.length);
  indices.set(mesh.indices);
  indices.set(backs, mesh.indices.length);
  const colors = mesh.colors?.slice();
  for (let at = 3; at < colors?.length; at += 4) colors[at] = 255;
  const { positions, normals } = mesh;
  return new Mesh({ positions, normals, colors, indices });
}
