import { element } from '../dom.js';

/** Asks before code that came from a link gets files of the user's. A yes lasts until the page is left. */
export class Consent {
  readonly #dialog = document.querySelector<HTMLDialogElement>('#consent-dialog')!;
  readonly #answers = new Map<'brought' | 'folder', Promise<boolean>>();
  /** There is one dialog, so questions wait for each other. */
  #last = Promise.resolve(false);

  /** For files that the user drops, pastes or picks. After a no, the next ones are asked about again. */
  async forBroughtFiles(paths: string[] = []): Promise<boolean> {
    const question = 'Give it the files that you bring, now and until you leave this page?';
    const allowed = await this.#once('brought', question, paths);
    if (!allowed) this.#answers.delete('brought');
    return allowed;
  }

  /** For the files and imports of a sketch in the user's folder, which are not public as a site's are. */
  forFolder(paths: string[]): Promise<boolean> {
    return this.#once('folder', 'Give it these files from your sketches folder?', paths);
  }

  #once(topic: 'brought' | 'folder', question: string, paths: string[]): Promise<boolean> {
    if (!this.#answers.has(topic))
      this.#answers.set(topic, (this.#last = this.#last.then(() => this.#ask(question, paths))));
    return this.#answers.get(topic)!;
  }

  #ask(question: string, paths: string[]): Promise<boolean> {
    const dialog = this.#dialog;
    dialog.querySelector('#consent-question')!.textContent = question;
    dialog.querySelector('ul')!.replaceChildren(...abridged(paths).map((path) => element('li', {}, path)));
    dialog.returnValue = '';
    dialog.showModal();
    return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === 'allow')));
  }
}

/** The first few, and a count of the rest. */
export function abridged(paths: string[]): string[] {
  return paths.length > 8 ? [...paths.slice(0, 6), `${paths.length - 6} more`] : paths;
}
