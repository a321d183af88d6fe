import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { StateEffect, StateField, Transaction } from '@codemirror/state';
import { Decoration, EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';

export interface Editor {
  /** Shows another text, without counting that as an edit. */
  replace(source: string): void;
  /** Marks the line of an error, or none. */
  mark(line: number | undefined): void;
}

const markLine = StateEffect.define<number | undefined>();
const errorLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const effect = effects.find((effect) => effect.is(markLine));
    if (!effect) return marks.map(changes);
    if (!effect.value || effect.value > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: 'error-line' }).range(newDoc.line(effect.value).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function createEditor(parent: HTMLElement, source: string, onEdit: (source: string) => void): Editor {
  const view = new EditorView({
    parent,
    doc: source,
    extensions: [
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      highlightActiveLine(),
      javascript({ typescript: true }),
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      errorLine,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        'aria-label': 'Source of the sketch. Press Escape, then Tab, to leave.',
      }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote)))
          onEdit(state.doc.toString());
      }),
    ],
  });
  return {
    replace: (insert) =>
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: Transaction.remote.of(true),
      }),
    mark: (line) => view.dispatch({ effects: markLine.of(line) }),
  };
}
