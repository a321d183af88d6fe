import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';

/** The file at this path below `root`. Hidden files, and links that lead out of the root, do not count. */
export function fileWithin(root: string, path: string): string | undefined {
  if (path.split('/').some((name) => name === '' || isHidden(name) || /[\\:\0]/.test(name))) return;
  try {
    const file = realpathSync(join(root, path));
    return file.startsWith(realpathSync(root) + sep) && statSync(file).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

/** The paths, from `root`, of what `fileWithin` finds in one of its folders. */
export function filesWithin(root: string, folder = '', { deep = true } = {}): string[] {
  if (folder.split('/').some(isHidden) || !stampOf(join(root, folder), 'folder')) return [];
  return readdirSync(join(root, folder), { withFileTypes: true })
    .flatMap((entry) => {
      const path = folder + entry.name;
      if (entry.isDirectory()) return deep ? filesWithin(root, `${path}/`) : [];
      return fileWithin(root, path) ? [path] : [];
    })
    .sort();
}

/** Changes when the file does. Empty where there is none. */
export function stampOf(path: string, kind: 'file' | 'folder' = 'file'): string {
  try {
    const stats = statSync(path);
    return stats.isDirectory() === (kind === 'folder') ? `${stats.size}@${stats.mtimeMs}` : '';
  } catch {
    return '';
  }
}

function isHidden(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}
