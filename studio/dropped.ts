import type { Dropped } from './definition.js';

/** Calls `open` with whatever is dropped on this window, folders unpacked, for as long as `wanted()`. */
export function watchDrops(wanted: () => boolean, open: (files: Dropped[]) => unknown): void {
  const { classList } = document.documentElement;
  const takes = (event: DragEvent) => wanted() && event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!takes(event)) return;
    event.preventDefault();
    classList.add('dropping');
  });
  addEventListener('dragleave', () => classList.remove('dropping'));
  addEventListener('drop', async (event) => {
    if (!takes(event)) return;
    event.preventDefault();
    classList.remove('dropping');
    const found = [...event.dataTransfer!.items].map(async (item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      return entry?.isDirectory ? filesIn(entry) : file ? picked([file]) : [];
    });
    open((await Promise.all(found)).flat());
  });
}

export function picked(files: Iterable<File>): Dropped[] {
  return Array.from(files, (file) => ({ file, path: file.webkitRelativePath || file.name }));
}

async function filesIn(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A reader hands out a batch at a time, and an empty one at the end.
  for (
    let batch;
    (batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))).length;
  ) {
    children.push(...batch);
  }
  return (await Promise.all(children.map(filesIn))).flat();
}
