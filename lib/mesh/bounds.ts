/** An axis-aligned box: the least x, y and z, then the greatest. */
export type Box = [number, number, number, number, number, number];

/** The box around xyz triples. Around none, it runs from +Infinity to −Infinity. */
export function boundsOf(positions: ArrayLike<number>): Box {
  const box: Box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let greatest = -Infinity;
    for (let i = axis; i < positions.length; i += 3) {
      if (positions[i] < least) least = positions[i];
      if (positions[i] > greatest) greatest = positions[i];
    }
    box[axis] = least;
    box[axis + 3] = greatest;
  }
  return box;
}
