// sketch.html: wires the work, the stage, the controls, the editor and the exports together.
import type { Dropped } from '../definition.js';
import { element, messageOf } from '../dom.js';
import { watchDrops } from '../dropped.js';
import { shortcut, type Info, type Problem, type State } from '../state.js';
import { draftAddress, readDrafts } from './drafts.js';
import type { Editor } from './editor.js';
import { Controls } from './controls.js';
import { Preview } from './preview.js';
import { fetchSketch, watchChanges } from './fetch-files.js';
import { Work } from './work.js';

const byId = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const typingPauseMs = 350;

// Pasting another link into this tab changes only the fragment.
addEventListener('hashchange', () => location.reload());
Work.open().then(show, (error: unknown) => {
  document.body.classList.add('empty');
  showProblem({ message: messageOf(error) });
});

function show(work: Work): void {
  const { state } = work;
  let info: Info | undefined;
  let editor: Editor | undefined;
  let problem: Problem | undefined;
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) state.paused = true;

  const remember = debounce(() => work.remember(), 150);
  const controls = new Controls(byId('controls'), state, {
    change,
    press: (button) => void preview.shown?.sketch.press(button),
    open,
  });
  const preview = new Preview(byId('stage'), state, {
    drawn(drawn) {
      info = drawn;
      describe(info.title ?? work.file.title, info.description ?? work.file.description);
      document.body.classList.toggle('with-side', info.side);
      controls.build(info);
      report(undefined);
    },
    changed: note,
    measured: (readout) => controls.read(readout),
    failed: report,
    opened: dismiss,
  });

  function report(next: Problem | undefined): void {
    showProblem((problem = next));
    editor?.mark(next?.line);
  }

  function dismiss(): void {
    if (problem?.passing) report(undefined);
  }

  async function open(files: Dropped[]): Promise<void> {
    if (work.consent && !(await work.consent.forBroughtFiles(files.map(({ path }) => path)))) return;
    preview.open(files);
  }

  function note(change: Partial<State>): void {
    Object.assign(state, change);
    if (!state.paused && Object.keys(change).join() === 'frame') return;
    controls.update();
    remember();
  }

  function change(change: Partial<State>): void {
    note(change);
    // A plain sketch may have used its seed in setup. After an error, the change may be what mends it.
    dismiss();
    if (problem || (info?.plain && 'seed' in change)) run();
    else void preview.shown?.sketch.set(change);
  }

  function run(): void {
    showOrigin(work);
    if (work.origin === 'file' && work.file.buildError) report({ message: work.file.buildError });
    else void preview.run(work);
  }

  const runSoon = debounce(run, typingPauseMs);
  function edited(source: string): void {
    try {
      work.edit(source);
      byId('unsaved').hidden = true;
    } catch {
      byId('unsaved').hidden = false;
    }
    runSoon();
  }

  async function remix(): Promise<void> {
    const open = document.body.classList.toggle('remixing');
    byId('remix').ariaPressed = String(open);
    if (!open) return;
    const { createEditor } = await import('./editor.js');
    editor ??= createEditor(byId('editor'), work.source, edited);
    editor.mark(problem?.line);
  }

  async function reloadFile(): Promise<void> {
    const file = await fetchSketch(work.file.name);
    if (!file || file.hash === work.file.hash) return;
    work.file = file;
    if (work.origin === 'file') editor?.replace(file.source);
    if (work.origin === 'file') work.source = file.source;
    run();
  }

  byId('remix').onclick = remix;
  byId('restart').onclick = () => (problem?.passing ? dismiss() : run());
  byId('share').onclick = () => share(work);
  byId('export').onclick = async () => (await import('./export-dialog.js')).showExports(work, preview, info);
  addEventListener('keydown', (event) => {
    const asked = info && !document.querySelector('dialog[open]') && shortcut(event, state, info);
    if (!asked) return;
    event.preventDefault();
    change(asked);
  });
  watchDrops(() => Boolean(info?.files), open);
  describe(work.file.title, work.file.description);
  run();
  if (work.origin === 'draft') void remix();
  if (work.file.live) watchChanges(work.file.name, reloadFile);
}

function describe(title: string, description: string): void {
  document.title = `${title} · p5.cull`;
  byId('title').textContent = title;
  byId('description').textContent = description;
}

function showProblem(problem: Problem | undefined): void {
  document.body.dataset.status = problem ? 'failed' : 'drawn';
  byId('problem-text').textContent = problem
    ? (problem.line ? `Line ${problem.line}: ` : '') + problem.message
    : '';
  byId('restart').textContent = problem?.passing ? 'Dismiss' : 'Start again';
}

function showOrigin({ origin, file }: Work): void {
  const link = (href: string, text: string) => element('a', { href }, text);
  const draft = origin === 'file' && readDrafts().find(([, { sketch }]) => sketch === file.name);
  const original = file.source && link(`?sketch=${encodeURIComponent(file.name)}`, 'Open the original');
  const words = {
    file: draft ? ['You have a draft of this. ', link(draftAddress(...draft), 'Go on with it')] : [],
    link: ['Shared code, in a sandbox. ', original],
    draft: ['Your draft, kept in this browser. ', original],
  };
  byId('origin').replaceChildren(...words[origin]);
}

async function share(work: Work): Promise<void> {
  const [field, status] = [byId<HTMLTextAreaElement>('link'), byId('share-status')];
  field.value = status.textContent = '';
  byId<HTMLDialogElement>('share-dialog').showModal();
  try {
    field.value = await work.shareLink();
  } catch (error) {
    status.textContent = messageOf(error);
    return;
  }
  field.select();
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  const local = /^(127\.0\.0\.1|localhost)$/.test(location.hostname);
  status.textContent =
    (copied ? 'Copied.' : 'Copy it from the box.') +
    (local ? ' It points at this machine: for others, share from a published site.' : '');
}

function debounce(action: () => void, delay: number): () => void {
  let timer: number;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, delay);
  };
}
