// Files can reach a frame without passing the page: dropped on it, pasted, or picked in an input of its own.
//
// The sketch runs after this, and may replace any function. So until the user agrees, a file is handled only by
// getters that were taken hold of beforehand, and the answer counts only in a message that the browser vouches for.
import { filesAllowed } from '../channel.js';
import { remove } from './lockdown.js';

/** Keeps such files from the sketch and calls `ask`. When the page allows them, the sketch gets the latest. */
export function guardFiles(ask: () => unknown): void {
  const page = parent;
  const [sourceOf, dataOf] = ['source', 'data'].map((name) => unbound(MessageEvent, name));
  const [filesOf, itemsOf] = ['files', 'items'].map((name) => unbound(DataTransfer, name));
  const [fileOf, entryOf] = ['getAsFile', 'webkitGetAsEntry'].map((name) => unbound(DataTransferItem, name));
  const [stop, prevent] = ['stopImmediatePropagation', 'preventDefault'].map((name) => unbound(Event, name));
  const [lengthOf, itemCountOf] = [FileList, DataTransferItemList].map((type) => unbound(type, 'length'));
  const pickedIn = unbound(HTMLInputElement, 'files');
  const noFiles = new DataTransfer().files;
  let allowed = false;
  let picked: unknown;
  let deliver: (() => void) | undefined;

  for (const [type, Type, field] of [
    ['drop', DragEvent, 'dataTransfer'],
    ['paste', ClipboardEvent, 'clipboardData'],
  ] as const) {
    const transferOf = unbound(Type, field);
    const hold = (event: Event) => {
      const transfer = allowed ? null : transferOf(event);
      if (!transfer || lengthOf(filesOf(transfer)) === 0) return;
      stop(event);
      prevent(event);
      // The items can be read only during the event. The list is linked, since arrays have methods to replace.
      let held: Held | undefined;
      const items = itemsOf(transfer) as DataTransferItemList;
      for (let i = (itemCountOf(items) as number) - 1; i >= 0; i--)
        held = { file: fileOf(items[i]), entry: entryOf(items[i]), next: held };
      const { target } = event;
      deliver = () => {
        const again = new Type(type, event as EventInit);
        target?.dispatchEvent(Object.defineProperty(again, field, { value: transferWith(held) }));
      };
      document.documentElement.classList.remove('dropping');
      ask();
    };
    addEventListener(type, hold, true);
  }

  Object.defineProperty(HTMLInputElement.prototype, 'files', {
    get(this: HTMLInputElement) {
      const files = pickedIn(this);
      if (allowed || !files || lengthOf(files) === 0) return files;
      // A sketch may look in every frame, and the user is asked once for each choice.
      if (files === picked) return noFiles;
      picked = files;
      deliver = () =>
        ['input', 'change'].forEach((type) => this.dispatchEvent(new Event(type, { bubbles: true })));
      ask();
      return noFiles;
    },
  });
  // The other ways to read an input's files.
  remove(HTMLInputElement.prototype, 'webkitEntries');
  remove(FormData.prototype, 'constructor');
  remove(window, 'FormData');

  addEventListener('message', (event) => {
    if (!event.isTrusted || sourceOf(event) !== page || dataOf(event) !== filesAllowed || allowed) return;
    allowed = true;
    deliver?.();
  });
}

interface Held {
  file: unknown;
  entry: unknown;
  next?: Held;
}

/** As much of a DataTransfer as a handler of dropped files reads. A real one cannot be given folders. */
function transferWith(held?: Held): object {
  const items = [];
  for (; held; held = held.next) {
    const { file, entry } = held;
    if (file)
      items.push({
        kind: 'file',
        type: (file as File).type,
        getAsFile: () => file,
        webkitGetAsEntry: () => entry,
      });
  }
  return { types: ['Files'], items, files: items.map((item) => item.getAsFile()), getData: () => '' };
}

/** A class's getter or method, as a function of the object. */
function unbound(type: { prototype: object }, name: string): (self: unknown) => unknown {
  const descriptor = Object.getOwnPropertyDescriptor(type.prototype, name)!;
  return Function.prototype.call.bind(Reflect.get(descriptor, 'get') ?? descriptor.value);
}
