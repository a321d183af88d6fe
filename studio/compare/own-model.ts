import { loadMesh, ModelError, type LoadOptions } from '../../addons/index.js';
import type { Dropped } from '../definition.js';
import { ModelFiles, type ModelFile } from '../files/model-files.js';
import type { Scene } from './trial.js';

/** The model that the user has brought. It and the files that it needs may come in any order. */
export class OwnModel {
  readonly #files = new ModelFiles();
  #model?: ModelFile;
  #missing?: string[];
  #scene?: Scene;

  /** Resolves to whether there is a model to read now. */
  async add(dropped: Dropped[]): Promise<boolean> {
    const [current, missing] = [this.#model, this.#missing];
    this.#model = await this.#files.add(dropped, { current, waiting: missing && current, missing });
    this.#scene = this.#missing = undefined;
    return this.#model !== undefined;
  }

  async read(options: LoadOptions): Promise<Scene> {
    if (this.#scene) return this.#scene;
    const { file } = this.#model!;
    try {
      const mesh = await loadMesh(file, {
        ...options,
        normalize: true,
        folder: this.#files.folder(this.#model!),
        library: this.#files.library(options.signal),
      });
      if (mesh.faceCount === 0) throw new ModelError(file.name, 0, 'it has no faces to cull');
      return (this.#scene = { title: file.name, mesh, like: mesh.conditionalLines ? 'bricks' : 'scan' });
    } catch (error) {
      if (!(error instanceof ModelError && error.missing)) throw error;
      this.#missing = error.missing;
      throw new Error(`${error.message} Drop the LDraw parts library here, as its zip or its folder.`, {
        cause: error,
      });
    }
  }
}
