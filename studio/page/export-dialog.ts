import { download, messageOf } from '../dom.js';
import type { Info } from '../state.js';
import { exportHtml, exportZip } from './export-code.js';
import { exportPng, exportVideo } from './export-pictures.js';
import type { Exported } from './exported.js';
import type { Preview } from './preview.js';
import type { Work } from './work.js';

export function showExports(work: Work, preview: Preview, info: Info | undefined): void {
  const dialog = document.querySelector<HTMLDialogElement>('#export-dialog')!;
  const choices = dialog.querySelector('fieldset')!;
  const status = dialog.querySelector('[role=status]')!;
  const chosen = (name: string) => Number(dialog.querySelector<HTMLSelectElement>(`[name=${name}]`)!.value);
  const closed = new AbortController();

  function running() {
    if (!preview.shown) throw new Error('The sketch has not drawn anything yet.');
    return preview.shown.sketch;
  }

  async function video(): Promise<Exported> {
    // A plain sketch keeps state that only a new start winds back.
    const { paused } = work.state;
    if (info?.plain) await preview.run(work, { ...work.state, frame: 0, paused: true });
    try {
      return await exportVideo(
        running(),
        chosen('video-size') || undefined,
        chosen('seconds'),
        (done, all) => {
          closed.signal.throwIfAborted();
          status.textContent = `Frame ${done} of ${all}. Closing this window stops it.`;
        },
      );
    } finally {
      if (info?.plain) void preview.shown?.sketch.set({ paused });
    }
  }

  const exports: Record<string, () => Promise<Exported>> = {
    png: () => exportPng(running(), chosen('png-size') || undefined),
    svg: async () => ['svg', await running().svg()],
    video,
    html: async () => exportHtml(work, work.state, await running().fetched()),
    zip: async () => exportZip(work, work.state, await running().fetched()),
  };

  for (const button of choices.querySelectorAll('button')) {
    button.onclick = async () => {
      choices.disabled = true;
      status.textContent = 'Working…';
      try {
        const [ending, data, remark = ''] = await exports[button.value]();
        const seed = work.state.seed === undefined ? '' : `-${work.state.seed}`;
        const fileName = `${work.file.name}${seed}.${ending}`;
        download(fileName, data);
        status.textContent = `Saved ${fileName}. ${remark}`;
      } catch (error) {
        status.textContent = messageOf(error);
      }
      choices.disabled = false;
      button.focus();
    };
  }
  status.textContent = '';
  dialog.onclose = () => closed.abort();
  dialog.showModal();
}
