/** Colours, type and the page's frame. A tone sets --text, --tint and --solid for whatever wears it. */
export const BASE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #101317);
  --card: light-dark(#fff, #181c22);
  --well: light-dark(#f7f8fa, #13171c);
  --line: light-dark(#e2e5ea, #2a303a);
  --edge: light-dark(#8b94a1, #667080);
  --ink: light-dark(#1a202a, #e5e8ed);
  --muted: light-dark(#596373, #9ea7b5);
  --link: light-dark(#235a9c, #8bb8f0);
  --pad: 1.125rem;
}
.alarm { --text: #fff; --tint: light-dark(#ad3029, #b53c35); --solid: var(--tint) }
.red { --text: light-dark(#a52f28, #f4a39c); --tint: light-dark(#fcecea, #38211f); --solid: light-dark(#cc564d, #d9675e) }
.amber { --text: light-dark(#80500a, #edc277); --tint: light-dark(#fdf3de, #322916); --solid: light-dark(#dfa03a, #d8a245) }
.violet { --text: light-dark(#5e43a6, #c4b3f5); --tint: light-dark(#f1edfc, #2a2440); --solid: light-dark(#8d72d3, #9b84de) }
.green { --text: light-dark(#17654f, #85d6bb); --tint: light-dark(#e4f4ee, #172f29); --solid: light-dark(#55ab90, #48a487) }
.blue { --text: light-dark(#235a9c, #9cc3f5); --tint: light-dark(#e8f0fb, #1b2a3f); --solid: light-dark(#5288cc, #5f93d6) }
.grey { --text: light-dark(#4d5766, #b7bfca); --tint: light-dark(#edeff3, #272d36); --solid: light-dark(#a0a8b4, #727c8b) }

*, ::before, ::after { box-sizing: border-box; min-width: 0 }
[hidden] { display: none !important }
html { scroll-padding-top: 4rem; -webkit-text-size-adjust: 100% }
body {
  margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 0.875rem/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif;
  font-variant-numeric: tabular-nums;
}
h1, h2, h3, p, ul, ol, dl, dd, pre, blockquote, figure { margin: 0 }
ul, ol { padding: 0; list-style: none }
h1, h2, h3, b, strong, th { font-weight: 600 }
h1 { font-size: 1.625rem; line-height: 1.25; letter-spacing: -0.02em }
h2 { font-size: 1.125rem; letter-spacing: -0.01em }
h3 { font-size: 0.9375rem }
code, pre { font-family: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; font-size: 0.78125rem }
code, .name { unicode-bidi: isolate }
pre, .text, blockquote { white-space: pre-wrap; unicode-bidi: plaintext; text-align: left }
pre { padding: 0.625rem 0.875rem; border: 1px solid var(--line); border-radius: 6px; background: var(--well) }
blockquote { padding-left: 0.75rem; border-left: 2px solid var(--line) }
time, .whole { white-space: nowrap }
a { color: var(--link); text-decoration-color: color-mix(in srgb, currentColor 35%, transparent); text-underline-offset: 0.2em }
a:hover { text-decoration: underline }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; border-radius: 4px }
.muted, .lead { color: var(--muted); font-weight: 400 }
.clip { display: block; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; text-align: left }
.skip { position: absolute; z-index: 3; top: -4rem; left: 1rem; padding: 0.5rem 1rem; background: var(--card) }
.skip:focus { top: 0.5rem }

.site, main { padding-inline: max(1.5rem, 50% - 36rem) }
.site { display: flex; align-items: center; gap: 1.5rem; min-height: 3.25rem; border-bottom: 1px solid var(--line); background: var(--card) }
.brand { display: flex; flex: none; align-items: center; gap: 0.5rem; color: inherit; font-size: 1rem; font-weight: 600; text-decoration: none }
.site nav { display: flex; flex: none; gap: 0.25rem }
.site nav a { padding: 0.3rem 0.7rem; border-radius: 6px; color: var(--muted); text-decoration: none }
.site nav a:hover, .site nav [aria-current] { background: var(--page); color: var(--ink) }
.account { display: flex; align-items: center; gap: 0.75rem; margin-left: auto }
main, .stack, section { display: flex; flex-direction: column; gap: 1rem }
main { padding-block: 1.75rem 4rem }
.stack:empty { display: none }
section { gap: 0.75rem; margin-top: 1rem }
section > .lead { margin-top: -0.625rem }
.heading { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0.75rem 1rem }
.heading > div { display: grid; flex: 1 1 auto; gap: 0.25rem }
.heading:has(> .menu) > div { flex-basis: 0 }
.version { color: var(--muted); font-weight: 400 }
.columns { display: grid; grid-template-columns: 2fr 1fr; gap: 1rem }
@media (max-width: 60rem) { .columns { grid-template-columns: 1fr } }
@media (max-width: 40rem) {
  :root { --pad: 0.875rem }
  .site, main { padding-inline: 0.75rem }
  .site { gap: 0.5rem }
  .site nav { gap: 0 }
  .site nav a, .site button { padding-inline: 0.4375rem }
  .account .clip { display: none }
  main { padding-top: 1.125rem }
  h1 { font-size: 1.25rem }
}
`;
