import type { PageCalls } from '../channel.js';
import { askBeforeLeaving, element, messageOf } from '../dom.js';
import type { Problem } from '../state.js';

/** The name under which a sketch's code appears in stack traces. */
export const scriptName = 'your-sketch.js';

export const contextLost =
  'The browser took the graphics context away. The sketch starts again when it is back.';

/** An error, at the innermost line of the sketch that led to it. */
export function problemOf(error: unknown): Problem {
  const line = new RegExp(`${scriptName}:(\\d+)`).exec((error as Error | undefined)?.stack ?? '')?.[1];
  return { message: messageOf(error), line: line ? Number(line) : undefined };
}

/** Stands in for the studio's page where a sketch runs by itself. */
export const alone: Pick<PageCalls, 'failed' | 'lost' | 'kept'> = {
  failed: ({ message, line }) => notify(line ? `Line ${line}: ${message}` : message),
  lost: (restored) => (restored ? location.reload() : notify(contextLost)),
  kept: (_, unsaved) => askBeforeLeaving(unsaved),
};

function notify(message: string): void {
  document.querySelector('.notice')?.remove();
  document.body.append(element('p', { className: 'notice', role: 'alert' }, message));
}
