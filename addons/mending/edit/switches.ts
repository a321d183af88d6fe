// What an LDraw document can change about its faces: the order of a polygon's corners, and the INVERTNEXT
// before a reference to a primitive or subpart. Either turns its faces in every place where its file is used.

import { integers, type LDrawFile, type LDrawModel, type Reference } from '../../models/index.js';

export interface Switch {
  readonly file: LDrawFile;
  readonly line: number;
  readonly reference?: Reference;
  /** Its triangles among those of its file. */
  readonly first: number;
  readonly count: number;
}

/** The mesh's face numbers in the order of the file, where translucent faces have not yet been moved last. */
export function facesInFileOrder({ mesh, inFileOrder }: LDrawModel): Uint32Array {
  const faces = new Uint32Array(mesh.faceCount);
  for (let face = 0; face < faces.length; face++) faces[inFileOrder(face)] = face;
  return faces;
}

/** Numbered innermost first: the first switch that turns a face is the one that turns fewest others. */
export class Switches {
  readonly count: number;
  /** The files that have switches. */
  readonly files: LDrawFile[] = [];
  /** For each of the document's files that is used, the first triangle of each use, in the order of the file. */
  private readonly uses = new Map<LDrawFile, number[]>();
  private readonly faceAt: Uint32Array;
  // A file may have millions of polygons, so a switch is three numbers in each of these.
  /** Its line, first triangle and count of triangles. */
  private readonly spans = integers();
  /** Its place in `files`, and among that file's items. */
  private readonly owners = integers();
  private innermost?: Int32Array;

  constructor(private readonly model: LDrawModel) {
    const { root, sizes } = model;
    this.faceAt = facesInFileOrder(model);
    this.findUses(root, 0);
    for (const file of [...this.uses.keys()].sort((a, b) => sizes.get(a)!.depth - sizes.get(b)!.depth))
      this.addFile(file);
    this.count = this.spans.length / 3;
  }

  at(number: number): Switch {
    const [spans, owners, at] = [this.spans.items, this.owners.items, number * 3];
    const file = this.files[owners[at]];
    const item = file.items[owners[at + 1]];
    const reference = 'name' in item ? item : undefined;
    return { file, reference, line: spans[at], first: spans[at + 1], count: spans[at + 2] };
  }

  facesOf({ file, first, count }: Switch): Uint32Array {
    const starts = this.uses.get(file)!;
    const faces = new Uint32Array(starts.length * count);
    let at = 0;
    for (const start of starts) for (let i = 0; i < count; i++) faces[at++] = this.faceAt[start + first + i];
    return faces;
  }

  /** The number of the innermost switch that turns a face, or −1. */
  of(face: number): number {
    if (!this.innermost) {
      const innermost = (this.innermost = new Int32Array(this.faceAt.length).fill(-1));
      for (let number = this.count - 1; number >= 0; number--)
        for (const each of this.facesOf(this.at(number))) innermost[each] = number;
    }
    return this.innermost[face];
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
    const { spans, owners, files } = this;
    const add = (item: number, line: number, first: number, count: number): void => {
      if (files.at(-1) !== file) files.push(file);
      spans.add(line, first, count);
      owners.add(files.length - 1, item, 0);
    };
    file.items.forEach((item, i) => {
      if ('counts' in item) {
        for (let k = 0; k < item.counts[0]; k++) {
          const line = tags[(item.start[0] + k) * 3 + 1];
          const isSecondOfQuad = spans.length > 0 && spans.items[spans.length - 3] === line;
          if (isSecondOfQuad) spans.items[spans.length - 1]++;
          else add(i, line, starts[i] + k, 1);
        }
      } else if (item.file && !item.file.isPart && item.handedness !== 0) {
        const { counts, hasParts } = sizes.get(item.file)!;
        if (counts[0] > 0 && !hasParts) add(i, item.line, starts[i], counts[0]);
      }
    });
  }
}
