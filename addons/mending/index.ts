// Finds faces that point the wrong way, and turns them: in a Mesh, and in its file.
export { checkModel, READS_BOTH_WAYS, type Report } from './check/check.js';
export { degenerateFaces } from './check/degenerate.js';
export type { Finding, Rule } from './check/finding.js';
export { judge } from './check/judge.js';
export type { EditableModel, Saved } from './edit/editable.js';
export { openForEditing } from './edit/open.js';
export { TextEdits } from './edit/text-edits.js';
export { exterior } from './exterior.js';
export { markedFaces, marks, numbersWhere } from './face-lists.js';
export { orient, type Oriented } from './orient.js';
export { strayFaces, type OrientOptions, type Verdict } from './verdicts/decide.js';
export type { SeenFrom } from './verdicts/rooms.js';
