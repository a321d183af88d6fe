// A vertex's normal is the file's, if that is usable; its polygon's, under `s off`; and otherwise a smooth one.
import { gather } from '../../../lib/mesh/arrays.js';
import type { Mesh } from '../../../lib/mesh/mesh.js';
import { setUnit, shade } from '../../geometry/index.js';
import { polygonNormal } from '../polygon.js';
import { FLAT, pointsOf, type ObjFile } from './parse.js';

export const isGiven = (normals: Float32Array, row: number): boolean =>
  normals[row * 3] !== 0 || normals[row * 3 + 1] !== 0 || normals[row * 3 + 2] !== 0;

/**
 * For each polygon, a number that it shares with those that it may be smoothed with. A flat polygon has its own
 * number, and the groups are numbered on from there. Nothing where groups make no difference.
 */
export function smoothingGroups(obj: ObjFile): Uint32Array | undefined {
  const { polygons, styles } = obj;
  if (styles.every(({ group }) => group === 1) || givesAllNormals(obj)) return undefined;
  const groups = new Uint32Array(polygons.length / 3);
  for (let polygon = 0; polygon < groups.length; polygon++) {
    const { group } = styles[polygons[polygon * 3 + 2]];
    groups[polygon] = group === FLAT ? polygon : groups.length + group;
  }
  return groups;
}

function givesAllNormals({ corners, normals }: ObjFile): boolean {
  for (let at = 2; at < corners.length; at += 3) if (!isGiven(normals, corners[at])) return false;
  return true;
}

/** `rows` has each vertex's row of the file's normals, and `groups` its smoothing group. */
export function withObjNormals(
  mesh: Mesh,
  obj: ObjFile,
  rows: Int32Array,
  groups?: Uint32Array,
  creaseAngle?: number,
): Mesh {
  const known = new Float32Array(obj.uses[2] || groups ? rows.length * 3 : 0);
  let knownCount = 0;
  for (let vertex = 0, polygon = -1, flat = [0]; vertex * 3 < known.length; vertex++) {
    const at = rows[vertex] * 3;
    if (isGiven(obj.normals, rows[vertex])) {
      setUnit(known, vertex * 3, obj.normals[at], obj.normals[at + 1], obj.normals[at + 2]);
    } else if (groups && groups[vertex] * 3 < obj.polygons.length) {
      if (polygon !== groups[vertex]) flat = polygonNormal(pointsOf(obj, (polygon = groups[vertex])));
      setUnit(known, vertex * 3, flat[0], flat[1], flat[2]);
    } else continue;
    knownCount++;
  }
  if (knownCount === rows.length) return mesh.with({ normals: known });

  const { indices, normals, origins } = shade(mesh.positions, mesh.indices, { creaseAngle, groups });
  for (let vertex = 0; knownCount > 0 && vertex < origins.length; vertex++) {
    const from = origins[vertex];
    if (isGiven(known, from)) normals.set(known.subarray(from * 3, from * 3 + 3), vertex * 3);
  }
  return mesh.with({
    indices,
    normals,
    positions: gather(mesh.positions, 3, origins),
    colors: mesh.colors && gather(mesh.colors, 4, origins),
    uvs: mesh.uvs && gather(mesh.uvs, 2, origins),
  });
}
