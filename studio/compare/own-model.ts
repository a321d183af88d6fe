import { loadMesh, ModelError, type LoadOptions } from '../../addons/index.js';
import type { Dropped } from '../definition.js';
import type { Scene } from './trial.js';

const MODEL = /\.(obj|stl|mpd|ldr|dat)$/i;
const PART = /(^|\/)(parts|p)\/.*\.dat$/i;
const IN_A_LIBRARY = /(^|\/)(parts|p|models)\//i;
const SETTINGS = /(^|\/)LDC(onfig|fgalt)[^/]*$/i;

/** The files that the user has brought. An LDraw model and its library may come in either order. */
export class OwnModel {
  #model?: File;
  #scene?: Scene;
  #beside: File[] = [];
  #library?: File | File[];

  /** Returns whether there is a model to read now. */
  add(dropped: Dropped[]): boolean {
    const named = ({ file, path }: Dropped) => new File([file], path);
    const zip = dropped.find(({ path }) => /^[^/]*\.zip$/i.test(path))?.file;
    const hasParts = dropped.some(({ path }) => PART.test(path));
    // A library's folder has sample models, which the user did not mean.
    const models = dropped.filter(
      ({ path }) => MODEL.test(path) && !SETTINGS.test(path) && !(hasParts && IN_A_LIBRARY.test(path)),
    );
    const model = models.find(({ path }) => !/\.dat$/i.test(path)) ?? models[0];
    if (!model && !zip && !hasParts) {
      throw new Error(`${dropped[0]?.path ?? 'That'} is not a model. Bring an OBJ, STL or LDraw file.`);
    }
    this.#library = hasParts ? dropped.map(named) : (zip ?? this.#library);
    this.#scene = undefined;
    if (model) [this.#model, this.#beside] = [model.file, dropped.map(named)];
    return this.#model !== undefined;
  }

  async read(options: LoadOptions): Promise<Scene> {
    if (this.#scene) return this.#scene;
    const file = this.#model!;
    try {
      const mesh = await loadMesh(file, {
        ...options,
        normalize: true,
        folder: this.#beside,
        library: this.#library,
      });
      if (mesh.faceCount === 0) throw new ModelError(file.name, 0, 'it has no faces to cull');
      return (this.#scene = { title: file.name, mesh, like: mesh.conditionalLines ? 'bricks' : 'scan' });
    } catch (error) {
      if (!(error instanceof ModelError && error.missing)) throw error;
      throw new Error(`${error.message} Drop the LDraw parts library here, as its zip or its folder.`, {
        cause: error,
      });
    }
  }
}
