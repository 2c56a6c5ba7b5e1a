export const PARTS = `
.card { border: 1px solid var(--line); border-radius: 10px; background: var(--card) }
.padded { display: flex; flex-direction: column; gap: 0.75rem; padding: var(--pad) }
.card-title { font-size: 0.9375rem }
.card-title .chip { margin-left: 0.375rem; letter-spacing: 0 }
.card-title .muted { margin-left: 0.375rem; font-size: 0.875rem; letter-spacing: 0 }
.card-head { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0.5rem 1rem; padding: 0.875rem var(--pad); border-bottom: 1px solid var(--line) }
.card-head p > a { margin-left: 0.5rem }
.card-foot { padding: 0.625rem var(--pad); border-top: 1px solid var(--line) }
.meta, .chips { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.125rem 1rem }
.meta { color: var(--muted) }
.meta b { color: var(--ink) }
.chips { gap: 0.375rem }
.chip, .tag { display: inline-block; flex: none; max-width: 100%; padding: 0.0625rem 0.5rem; border-radius: 5px; font-size: 0.75rem; line-height: 1.25rem }
.chip { background: var(--tint); color: var(--text); font-weight: 600; text-align: center; white-space: nowrap }
.tag { box-shadow: inset 0 0 0 1px var(--line); color: var(--muted) }
.tally { margin-left: 0.25rem; color: var(--muted); font-weight: 400 }
.dot { display: inline-block; width: 0.625rem; height: 0.625rem; margin-right: 0.5rem; border-radius: 3px; background: var(--solid); forced-color-adjust: none }
h2 .dot { vertical-align: 0.0625rem }
.callout { padding: 0.5rem 0.875rem; border-radius: 8px; background: var(--tint) }
.callout > strong { color: var(--text) }
.notices { display: grid; gap: 0.375rem }
.empty { padding: 2rem var(--pad); color: var(--muted); text-align: center }
.bar { display: block; flex: none; width: 100%; height: 1.125rem; border-radius: 5px; background: var(--line); overflow: hidden }
.bar rect { fill: var(--solid) }
.bar.small { width: 5rem; height: 0.5rem; border-radius: 3px }
.split { display: flex; flex-wrap: wrap; align-items: center; gap: 0 0.625rem }
.facts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr)); gap: 1rem 2rem }
dt { color: var(--muted) }

table { width: 100%; border-collapse: collapse }
th { text-align: left }
thead th { color: var(--muted); font-size: 0.75rem; white-space: nowrap }
.stacks :is(th, td) { padding: 0.5625rem 0.75rem; vertical-align: middle }
.stacks :is(th, td):first-child { padding-left: var(--pad) }
.stacks :is(th, td):last-child { padding-right: var(--pad) }
.stacks tbody tr { border-top: 1px solid var(--line) }
.stacks td:not(:first-child) { min-width: 6rem }
.numeric { text-align: right }
@media (max-width: 48rem) {
  .stacks, .stacks tbody { display: block }
  .stacks thead { display: none }
  .stacks tbody tr { display: flex; flex-wrap: wrap; gap: 0.375rem 1rem; padding: 0.75rem var(--pad) }
  .stacks tbody tr:first-child { border: 0 }
  .stacks tbody tr td:nth-child(n) { min-width: 0; padding: 0; text-align: left }
  .stacks td:first-child { flex-basis: 100% }
  .stacks td[data-name]:not(:first-child)::before { content: attr(data-name); display: block; color: var(--muted); font-size: 0.75rem }
}
`;
