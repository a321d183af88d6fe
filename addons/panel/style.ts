/** For the panel's shadow root, where the page's styles do not reach. */
export const STYLE = `
:host { all: initial; position: fixed; top: 12px; right: 12px; z-index: 1000 }
details { box-sizing: border-box; width: min(300px, 100vw - 24px); max-height: calc(100vh - 24px); overflow: auto;
  padding: 10px 14px; border-radius: 6px; background: #f4f1e9; color: #1c1d1a; box-shadow: 0 2px 14px #0005;
  font: 13px/1.5 system-ui, sans-serif }
details:not([open]) { width: auto }
summary { cursor: pointer; font: 17px Georgia, serif }
fieldset { margin: 8px 0 0; padding: 0; border: 0; min-width: 0 }
legend { padding: 0 0 4px; color: #65655c; font-size: 11px; font-weight: 600; letter-spacing: .08em; text-transform: uppercase }
.toggle { display: flex; border: 1px solid #b9b4a5; border-radius: 3px; background: #fbf9f4 }
.toggle label { position: relative; flex: auto; padding: 6px 0; font-size: 12px; text-align: center; white-space: nowrap }
.toggle label + label { border-left: 1px solid #d9d4c6 }
.toggle label:has(:checked) { background: #1c1d1a; color: #f4f1e9 }
.toggle input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; appearance: none; cursor: pointer }
.hint { margin: 5px 0 8px; color: #65655c; font-size: 12px }
dl { margin: 0 0 10px }
dl:empty, p:empty { display: none }
dl div { display: flex; justify-content: space-between; gap: 12px }
dt { color: #65655c }
dd { margin: 0; font: 12px/1.6 ui-monospace, monospace }
button { width: 100%; margin-bottom: 4px; padding: 7px; border: 0; border-radius: 3px; color: #fff; font: inherit; cursor: pointer;
  background: linear-gradient(90deg, #1c1d1a var(--progress, 0%), #1c7443 0) }
[role=status] { margin: 8px 0; font: 15px/1.35 Georgia, serif }
`;
