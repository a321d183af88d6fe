// Maths on meshes that several add-ons share. It adds nothing to p5.
export { boundsWithoutOutliers, middleRange, OUTLIER_DISTANCE, withoutOutliers } from './outliers.js';
export { EdgeTable, findEdges, following, isCollapsed } from './edge-table.js';
export { edgesOf, weldSpacing } from './mesh-edges.js';
export { join, numberTrees, rootOf, singletons } from './forest.js';
export { setUnit, shade, withNormals } from './normals.js';
export { keepOutlines } from './outlines.js';
export { sortedOrder } from './radix-sort.js';
export { finish, inStretches, type Steps } from './steps.js';
export { Numbering, weld, type Welded } from './weld.js';
