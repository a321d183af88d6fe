// With a stroke set, `model(mesh)` draws the Mesh's edge lines, and those of its conditional lines that are outlines.
import type { Addon } from '../../lib/p5/addon.js';
import { drawEdgeLines } from './edge-lines.js';

export const edges: Addon = { name: 'edges', strokeMesh: drawEdgeLines };
