// Drafts in localStorage. Each remix gets a key of its own, so neither a link nor another remix can overwrite one.

export interface Draft {
  version: 1;
  /** The sketch that it started from. */
  sketch: string;
  title: string;
  source: string;
  typescript: boolean;
  /** The fragment of a link, without source. */
  state: string;
  /** True if it started from a file of the site. Otherwise it may have started from a link. */
  own?: boolean;
  /** Milliseconds since 1970. */
  saved: number;
}

const prefix = 'p5.cull draft ';

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}

/** Throws if the browser refuses to store it. */
export function saveDraft(id: string, draft: Omit<Draft, 'version' | 'saved'>): void {
  localStorage.setItem(
    prefix + id,
    JSON.stringify({ version: 1, ...draft, saved: Date.now() } satisfies Draft),
  );
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(prefix + id);
}

/** One that this release cannot read counts as absent, and is left where it is. */
export function readDraft(id: string): Draft | undefined {
  const draft = attempt<Draft>(() => JSON.parse(localStorage[prefix + id]));
  return draft?.version === 1 && typeof draft.source === 'string' ? draft : undefined;
}

/** With their ids, newest first. */
export function readDrafts(): [string, Draft][] {
  return (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length))
    .flatMap((id): [string, Draft][] => {
      const draft = readDraft(id);
      return draft ? [[id, draft]] : [];
    })
    .sort(([, a], [, b]) => b.saved - a.saved);
}

export function draftAddress(id: string, { sketch, state }: Draft): string {
  return `sketch.html?${new URLSearchParams({ sketch, draft: id }).toString()}${state}`;
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
