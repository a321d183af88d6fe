interface Watcher {
  beforeChange(texture: object): void;
}

const watchers = new WeakMap<object, Set<Watcher>>();

/**
 * Tells `watcher` just before a p5.Image or p5.Graphics is next drawn on. Nothing announces that, but all
 * drawing starts by reading the property that holds the context, so that is a getter until it is next used.
 */
export function onNextChange(texture: object, watcher: Watcher): void {
  const owner = ((texture as { _renderer?: object })._renderer ?? texture) as Record<string, unknown>;
  if (watchers.get(owner)?.add(watcher)) return;
  const name = 'GL' in owner ? 'GL' : 'drawingContext';
  const plain = Object.getOwnPropertyDescriptor(owner, name);
  if (!plain?.value) return;
  const waiting = new Set([watcher]);
  const restore = (value: unknown = plain.value): unknown => {
    Object.defineProperty(owner, name, { ...plain, value });
    watchers.delete(owner);
    for (const each of waiting) each.beforeChange(texture);
    return value;
  };
  watchers.set(owner, waiting);
  Object.defineProperty(owner, name, { get: restore, set: restore });
}
