// Finds faces that point the wrong way, and turns them: in a Mesh, and in its file.
export { checkModel, type Report } from './check/check.js';
export { degenerateFaces } from './check/degenerate.js';
export { type Finding, type Rule } from './check/finding.js';
export { judge } from './check/judge.js';
export { marks } from './edit/editable.js';
export { openForEditing, type EditableModel, type Saved } from './edit/open.js';
export { Patch } from './edit/patch.js';
export { exterior } from './exterior.js';
export { orient, type Oriented } from './orient.js';
