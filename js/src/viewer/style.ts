// The viewer's look. Every rule is under `.pngr`, so a host page is left alone.

export const STYLE = `
.pngr { --page: #fff; --panel: #f4f6f8; --ink: #1c232b; --muted: #5c6875; --rule: #c9d0d8; --accent: #0072b2;
  --alarm: #fdeee4; color-scheme: light; display: flex; flex-direction: column; height: 100%; min-height: 420px;
  background: var(--page); color: var(--ink); font: 13px/1.4 system-ui, Helvetica, Arial, sans-serif;
  container-type: inline-size; }
.pngr[data-theme="dark"] { --page: #14181d; --panel: #1d232a; --ink: #e6eaee; --muted: #9aa7b4; --rule: #3b4550;
  --accent: #56b4e9; --alarm: #472a17; color-scheme: dark; }
.pngr * { box-sizing: border-box; }
.pngr [hidden] { display: none !important; }
.pngr :is(button, input, select) { font: inherit; color: inherit; background: var(--page); height: 28px;
  border: 1px solid var(--rule); border-radius: 5px; padding: 0 8px; }
.pngr button { flex: none; cursor: pointer; white-space: nowrap; min-width: 28px; }
.pngr button:hover { border-color: var(--accent); }
.pngr :focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
.pngr-bar { background: var(--panel); border-bottom: 1px solid var(--rule); padding: 8px 12px; display: flex;
  flex-wrap: wrap; gap: 6px 14px; }
.pngr-navigation, .pngr-buttons, .pngr-controls > * { display: flex; align-items: center; gap: 6px; }
.pngr-navigation { flex: 1 1 360px; min-width: 0; }
.pngr-break { flex-basis: 100%; margin-bottom: -6px; }
.pngr-buttons { flex-wrap: wrap; }
.pngr-controls { display: contents; }
.pngr-controls label { display: flex; align-items: center; gap: 6px; color: var(--muted); }
.pngr-controls label > * { color: var(--ink); }
.pngr-controls input { width: 110px; }
.pngr-options { display: none; }
.pngr button.pngr-pan { font-size: 17px; line-height: 1; }
.pngr-search { position: relative; flex: 1; min-width: 0; max-width: 560px; margin: 0; }
.pngr-search input { width: 100%; }
.pngr-search ul { position: absolute; z-index: 3; left: 0; min-width: 100%; margin: 2px 0 0; padding: 4px 0;
  list-style: none; background: var(--page); border: 1px solid var(--rule); border-radius: 5px;
  box-shadow: 0 4px 14px #0003; }
.pngr-search li { display: flex; justify-content: space-between; gap: 16px; padding: 4px 9px; cursor: pointer; }
.pngr-search li:is(:hover, [aria-selected="true"]) { background: var(--panel); color: var(--accent); }
.pngr-search small { color: var(--muted); font-size: inherit; }
.pngr-overview { position: relative; flex: none; height: 41px; overflow: hidden; border-bottom: 1px solid var(--rule); }
.pngr-overview canvas { display: block; cursor: crosshair; touch-action: none; }
.pngr-marker { position: absolute; left: 0; top: 2px; height: 24px; border: 2px solid #d55e00; border-radius: 3px;
  pointer-events: none; }
.pngr-main { position: relative; flex: 1; min-height: 0; overflow: hidden; }
.pngr-stage { position: absolute; inset: 0; overflow: hidden auto; scrollbar-gutter: stable; }
.pngr .pngr-stage:focus-visible { outline: none; }
.pngr-main:has(> .pngr-stage:focus-visible)::before { content: ""; position: absolute; inset: 0; z-index: 1;
  border: 2px solid var(--accent); pointer-events: none; }
.pngr button.pngr-more { position: absolute; right: 22px; bottom: 8px; height: 24px; border-radius: 12px;
  font-size: 12px; box-shadow: 0 1px 5px #0003; }
.pngr-more::after { content: ""; display: inline-block; margin: 0 0 -3px 6px; border: 4px solid transparent;
  border-top: 6px solid; }
.pngr-stage canvas { position: sticky; top: 0; display: block; cursor: grab; touch-action: pan-y; }
.pngr-stage canvas[data-over] { cursor: pointer; }
.pngr-main::after { content: ""; position: absolute; top: 0; left: 0; height: 2px; width: 90%; background: var(--accent);
  scale: 0 1; transform-origin: left; }
.pngr[aria-busy="true"] .pngr-main::after { scale: 1 1; transition: scale 3s 0.3s cubic-bezier(0, 0.7, 0.3, 1); }
.pngr-tip { position: absolute; left: 0; top: 0; z-index: 2; max-width: 300px; padding: 4px 8px; border-radius: 5px;
  background: var(--ink); color: var(--page); font-size: 12px; white-space: pre-line; overflow-wrap: anywhere;
  pointer-events: none; }
.pngr-alert, .pngr-inspector { position: absolute; z-index: 1; padding: 12px; border: 1px solid var(--rule);
  border-radius: 8px; box-shadow: 0 4px 14px #0003; overflow-wrap: anywhere; }
.pngr-alert { inset: 12px 12px auto; margin: auto; max-width: 640px; display: flex; gap: 8px; background: var(--alarm); }
.pngr-alert p { flex: 1; margin: 0; align-self: center; white-space: pre-line; }
.pngr-inspector { top: 10px; right: 22px; width: 320px; max-height: calc(100% - 20px); overflow: auto;
  background: var(--page); }
.pngr-inspector header { display: flex; justify-content: space-between; align-items: center; gap: 8px; }
.pngr-inspector h2 { font-size: 15px; margin: 0; }
.pngr-inspector h3 { font-size: 13px; margin: 12px 0 4px; }
.pngr-inspector p { margin: 4px 0; color: var(--muted); }
.pngr-inspector dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 10px; margin: 8px 0; }
.pngr-inspector dt { color: var(--muted); }
.pngr-inspector dd { margin: 0; }
.pngr-inspector ul { columns: 2; margin: 0; padding: 0; list-style: none; font-size: 12px; }
.pngr-inspector code { display: block; max-height: 84px; overflow: auto; font-size: 11px; }
.pngr-footer { display: flex; justify-content: space-between; gap: 12px; padding: 3px 12px; background: var(--panel);
  flex: none; height: 24px;  border-top: 1px solid var(--rule); color: var(--muted); font-size: 12px; white-space: nowrap; }
.pngr-footer > :first-child { overflow: hidden; text-overflow: ellipsis; }
@container (max-width: 640px) {
  .pngr-options { display: block; }
  .pngr-pan, .pngr-bar:has(.pngr-options[aria-expanded="false"]) .pngr-controls { display: none; }
  .pngr-inspector { inset: auto 6px 6px; width: auto; max-height: 55%; }
}
@media (prefers-reduced-motion) { .pngr .pngr-main::after { transition: none !important; } }
`;
