import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';

/** The file at this path below `root`. Hidden files do not count, nor links to them or out of the root. */
export function fileWithin(root: string, path: string): string | undefined {
  return realPathWithin(root, path, 'file');
}

/**
 * The paths, from `root`, of the files in one of its folders, which is '' or ends in a slash. Links that lead
 * out of that folder do not count, unless `anyLink` asks for every link as it is.
 */
export function filesWithin(root: string, folder = '', { deep = true, anyLink = false } = {}): string[] {
  const top = folder ? realPathWithin(root, folder.slice(0, -1), 'folder') : stampOf(root, 'folder') && root;
  if (!top) return [];
  const list = (inner: string): string[] =>
    readdirSync(join(top, inner), { withFileTypes: true }).flatMap((entry) => {
      const path = inner + entry.name;
      if (!isVisible(entry.name)) return [];
      if (entry.isDirectory()) return deep ? list(`${path}/`) : [];
      return entry.isFile() || anyLink || fileWithin(top, path) ? folder + path : [];
    });
  return list('').sort();
}

/** Changes when the file does. Empty where there is none. */
export function stampOf(path: string, kind: 'file' | 'folder' = 'file'): string {
  try {
    const stats = statSync(path);
    return (kind === 'folder' ? stats.isDirectory() : stats.isFile()) ? `${stats.size}@${stats.mtimeMs}` : '';
  } catch {
    return '';
  }
}

function realPathWithin(root: string, path: string, kind: 'file' | 'folder'): string | undefined {
  if (!path.split('/').every(isVisible) || !stampOf(join(root, path), kind)) return undefined;
  const [real, prefix] = [realpathSync(join(root, path)), realpathSync(root) + sep];
  return real.startsWith(prefix) && real.slice(prefix.length).split(sep).every(isVisible) ? real : undefined;
}

function isVisible(name: string): boolean {
  return !/^(\.|$|node_modules$)|[\\:\0]/i.test(name);
}
