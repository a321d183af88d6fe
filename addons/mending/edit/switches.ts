// What an LDraw document can change about its faces: the order of a polygon's corners, and the INVERTNEXT
// before a reference to a primitive or subpart. Either turns its faces in every place where its file is used.

import type { LDrawFile, Reference, LDrawModel } from '../../models/index.js';

export interface Switch {
  readonly file: LDrawFile;
  readonly line: number;
  readonly reference?: Reference;
  /** Its triangles among those of its file. */
  readonly first: number;
  count: number;
}

/** The mesh's face numbers in the order of the file, where translucent faces have not yet been moved last. */
export function facesInFileOrder({ mesh, inFileOrder }: LDrawModel): Uint32Array {
  const faces = new Uint32Array(mesh.faceCount);
  for (let face = 0; face < faces.length; face++) faces[inFileOrder(face)] = face;
  return faces;
}

export class Switches {
  /** Innermost first: the first switch that turns a face is the one that turns fewest others. */
  readonly all: Switch[] = [];
  /** For each of the document's files that is used, the first triangle of each use, in the order of the file. */
  private readonly uses = new Map<LDrawFile, number[]>();
  private readonly faceAt: Uint32Array;
  private innermost?: Int32Array;

  constructor(private readonly model: LDrawModel) {
    const { root, sizes } = model;
    this.faceAt = facesInFileOrder(model);
    this.findUses(root, 0);
    for (const file of [...this.uses.keys()].sort((a, b) => sizes.get(a)!.depth - sizes.get(b)!.depth))
      this.addFile(file);
  }

  facesOf({ file, first, count }: Switch): number[] {
    const faces = [];
    for (const start of this.uses.get(file)!)
      for (let i = 0; i < count; i++) faces.push(this.faceAt[start + first + i]);
    return faces;
  }

  of(face: number): Switch | undefined {
    if (!this.innermost) {
      const innermost = (this.innermost = new Int32Array(this.faceAt.length).fill(-1));
      for (let i = this.all.length - 1; i >= 0; i--)
        for (const each of this.facesOf(this.all[i])) innermost[each] = i;
    }
    return this.all[this.innermost[face]];
  }

  private findUses(file: LDrawFile, start: number): void {
    const { root, sizes } = this.model;
    if (file.document === root.document && !this.uses.get(file)?.push(start)) this.uses.set(file, [start]);
    const { starts } = sizes.get(file)!;
    file.items.forEach((item, i) => {
      if ('name' in item && item.file && sizes.get(item.file)!.counts[0] > 0)
        this.findUses(item.file, start + starts[i]);
    });
  }

  private addFile(file: LDrawFile): void {
    const { sizes } = this.model;
    const { starts } = sizes.get(file)!;
    const tags = file.document.tags[0].items;
    file.items.forEach((item, i) => {
      if ('counts' in item) {
        for (let k = 0; k < item.counts[0]; k++) {
          const line = tags[(item.start[0] + k) * 3 + 1];
          const last = this.all.at(-1);
          if (last?.line === line) last.count++;
          else this.all.push({ file, line, first: starts[i] + k, count: 1 });
        }
      } else if (item.file && !item.file.isPart && item.handedness !== 0) {
        const { counts, hasParts } = sizes.get(item.file)!;
        if (counts[0] > 0 && !hasParts)
          this.all.push({ file, line: item.line, reference: item, first: starts[i], count: counts[0] });
      }
    });
  }
}
