/** The frame's look. It is a string so that it travels inside the script, into every export. */
export const frameStyle = `
:root {
  --stage: #101110; --panel: #181a18; --rule: #30332f; --text: #e6e3da; --quiet: #9b9a90;
  --front: #80ff80; --back: #ff8080; --unknown: #80a8ff;
  --sans: system-ui, 'Segoe UI', 'Helvetica Neue', 'Liberation Sans', sans-serif;
  --serif: 'Iowan Old Style', Charter, 'Palatino Linotype', Georgia, 'Liberation Serif', serif;
  --mono: ui-monospace, Menlo, Consolas, 'Liberation Mono', monospace;
}
body { margin: 0; background: var(--stage); color: var(--text); font: 14px/1.5 var(--sans); }
body > main { display: grid; place-items: safe center; min-height: 100vh; }
body > main:has(~ :not(script, .notice)), body > :not(script) ~ main { min-height: 0; }
body:has(.stage) > main, body > main:empty { display: none; }
canvas { display: block; }
body > main > canvas { max-width: 100vw; height: auto !important; }
:focus-visible { outline: 2px solid var(--front); outline-offset: -2px; }
.dropping .area { outline: 2px dashed var(--front); outline-offset: -14px; opacity: 0.6; }

.stage { position: fixed; inset: 0; display: flex; color-scheme: dark; }
.area { position: relative; flex: 1; min-width: 0; min-height: 0; overflow: hidden; }
.holder { position: absolute; left: 50%; top: 50%; translate: -50% -50%; }
.holder > canvas { width: 100% !important; height: 100% !important; }
.holder > .passive { touch-action: auto !important; }
.holder > .orbit { cursor: grab; }
.overlay { position: absolute; inset: 0; overflow: hidden; pointer-events: none; }
.overlay :is(a, button, input, select) { pointer-events: auto; }

.side {
  flex: none; box-sizing: border-box; width: min(340px, 42%); padding: 20px 22px; overflow: auto;
  background: var(--panel); border-left: 1px solid var(--rule); font-variant-numeric: tabular-nums;
}
.side :is(h2, h3) { margin: 1.4em 0 0.4em; font: 400 19px/1.25 var(--serif); }
.side > :first-child { margin-top: 0; }
.side p { margin: 0.6em 0; }
.side :is(small, dt, th) { color: var(--quiet); font-weight: 400; text-align: left; }
.side :is(svg, canvas) { max-width: 100%; }
.side table { width: 100%; border-collapse: collapse; }
.side :is(td, th) { padding: 4px 0; border-bottom: 1px solid var(--rule); }
.stage :is(code, pre) { font: 12.5px/1.5 var(--mono); }
.stage a { color: inherit; }
.stage button {
  padding: 6px 12px; border: 1px solid var(--quiet); border-radius: 3px;
  background: var(--panel); color: inherit; font: inherit; cursor: pointer;
}
.stage button:hover { border-color: var(--text); }
@media (max-width: 620px) {
  .stage { flex-direction: column; }
  .side { width: auto; height: 48%; border-left: 0; border-top: 1px solid var(--rule); }
}
.bare .side { display: none; }

.progress, .notice {
  position: absolute; left: 50%; bottom: 24px; translate: -50%; box-sizing: border-box;
  width: min(380px, 86%); padding: 12px 16px; background: var(--panel); border: 1px solid var(--rule);
}
.progress progress { display: block; width: 100%; accent-color: var(--front); }
.notice { position: fixed; border-color: var(--back); white-space: pre-wrap; }
`;
