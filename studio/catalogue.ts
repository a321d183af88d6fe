// What the site builder (cli/) writes and the studio's pages (studio/) read.
import type { Group } from './groups.js';

export { groups, type Group } from './groups.js';
export { mentionsIn, namedBy, type Mentions } from './mentions.js';

/** One plate of the gallery. */
export interface Card {
  /** The file's name without its ending. */
  name: string;
  title: string;
  description: string;
  group: Group;
  order: number;
  /** Changes when anything that the picture depends on does. */
  hash: string;
  /** The page that the card opens, where the sketch is only its poster. */
  page?: string;
}

/** studio/sketches.json */
export interface Catalogue {
  cards: Card[];
  /** The files that ship with the studio, which any sketch may read. */
  demos: string[];
  /** Whether a dev server announces changes. */
  live: boolean;
}

/** studio/sketches/NAME.json */
export interface SketchFile extends Card {
  file: string;
  source: string;
  /** A script that registers the sketch's own imports in `Cull.modules`. */
  imports: string;
  /** Those imports, as the source names them. */
  modules: string[];
  /** The files that the sketch names and those that they refer to, as paths from the site's root. */
  assets: string[];
  /** Which of them refers to which. */
  needs: Record<string, string[]>;
  demos: Catalogue['demos'];
  buildError?: string;
  live: boolean;
}

/** The imports that a sketch's frame provides as the globals `p5` and `Cull`. */
export const providedModule = /^(p5(\/global)?|p5\.cull(\/(core|models|lines|studio))?)$/;
