/** What only one page uses. */
export const PAGES = `
#view { display: contents }
.installs > .callout { margin: 0.75rem var(--pad) 0.25rem }
.installs > .rest > .more { padding: 0.5rem var(--pad) }
.installs td:first-child { width: 60% }
.installs .chips { gap: 0.125rem 0.5rem }
.installs .name { font-weight: 600 }
.installs tr:has([aria-current]) { background: var(--well); box-shadow: inset 3px 0 0 var(--link) }
.command { flex-basis: 100% }
.verdict { display: grid; grid-template-columns: 1fr 0.85fr 1.25fr }
.verdict > div { display: flex; flex-direction: column; gap: 0.375rem; padding: var(--pad) }
.verdict > div + div + div { border-left: 1px solid var(--line) }
.verdict h2 { color: var(--muted); font-size: 0.8125rem; letter-spacing: 0 }
.raw { border-top-left-radius: 9px; background: var(--tint) }
.figure { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 0.75rem; font-size: 1rem }
.figure b { font-size: 2rem; line-height: 1.2; letter-spacing: -0.02em }
.figure > :has(b) b { margin-right: 0.25rem }
.badge { color: var(--text) }
.worst { margin-top: 0.125rem }
.worst > * { margin-right: 0.125rem }
.shares { display: grid; justify-items: start; gap: 0.1875rem }
.sources { border-top: 1px solid var(--line) }
.sources > .callout { margin: var(--pad) var(--pad) 0.25rem }
.card:has(> .matrix) { container-type: inline-size; overflow-x: auto }
.matrix thead th + th { width: 8.5% }
.matrix :is(th, td) { padding: 0.3125rem 0 0.3125rem 0.75rem; white-space: nowrap }
.matrix :is(th, td):first-child { padding-left: 0 }
.matrix :is(th, td):not(:first-child) { text-align: right }
.matrix :is(tbody, tfoot) tr { border-top: 1px solid var(--line) }
.matrix tfoot :is(th, td) { padding-bottom: 0 }
.matrix th .muted { margin-left: 0.375rem; font-size: 0.8125rem }
.matrix .sum, .matrix tfoot { font-weight: 600 }
.fine { margin-top: auto; padding-top: 0.75rem; border-top: 1px solid var(--line); font-size: 0.8125rem }
.scale { display: flex; align-items: center; gap: 0.1875rem }
.scale > span { width: 1.125rem; height: 0.5rem; border-radius: 2px; background: var(--line); forced-color-adjust: none }
.scale > :is(.on, :has(~ .on)) { background: var(--muted) }
.scale b { margin-left: 0.5rem }
.files { grid-template-columns: 3fr 2fr; align-items: start }
.aspects { gap: 0.875rem; padding: var(--pad) }
.aspects > div { display: grid; align-items: baseline; grid-template-columns: 11rem 1fr; gap: 0.25rem 1rem }
.aspects dd { display: grid; gap: 0.375rem; --pad: 0 }
.aspects .stacks :is(th, td) { padding-block: 0.1875rem 0.375rem }
.flow { display: flex; gap: 1.75rem; margin-block: 0.5rem }
.flow > * { position: relative; flex: 1 }
.flow > * + *::before { content: "→"; position: absolute; top: 0.625rem; left: -1.375rem; color: var(--muted) }

.draw { flex-flow: row wrap; align-items: end }
.draw .field { flex: 1 1 6rem }
.draw .field:last-of-type { flex-basis: 11rem }
.tally-bar { display: flex; flex-wrap: wrap; gap: 0 2rem; padding: 0.625rem var(--pad) }
[id^=item-] { scroll-margin-top: 12rem }
.slim { width: min(28rem, 100%); margin: 3rem auto; --pad: 1.75rem }
.slim.stack { --pad: 1.125rem }
#upload [role=status] { font-weight: 600 }
.slim form, #upload { display: grid; gap: 0.75rem }
#upload [role=status]:empty { position: absolute }
#upload .fold > div { display: grid; gap: 0.75rem }
.home { align-items: start; grid-template-columns: 1fr 21rem }
.steps { display: grid; gap: 0.5rem }
.steps li::before { content: "○"; display: inline-block; width: 1.5rem; color: var(--muted) }
.steps .done::before { content: "✓" }
.steps [aria-current]::before { content: "●"; color: var(--link) }

.chart { width: 100%; height: 11rem; overflow: visible; font-size: 0.75rem }
.chart-frame { padding: 0.5rem 0.5rem 1.5rem 2.5rem }
.chart text { fill: var(--muted) }
.chart line { stroke: var(--line) }
.chart g line { stroke: var(--solid); stroke-width: 2; stroke-linecap: round }
.chart g circle { fill: var(--solid); stroke: var(--card); stroke-width: 1.5 }
.chart .dashed line { stroke-dasharray: 2 5 }
.desk { display: grid; grid-template-columns: 1fr 20rem; align-items: start; gap: 1rem }
@media (min-width: 60.01rem) {
  .desk { grid-template-rows: auto 1fr }
  .desk > .stack { grid-area: 1 / 1 / span 2 }
}
.desk .filters { display: grid; grid-template-columns: 1fr 1fr; align-items: center }
.desk .field:has(+ .field [name=to]) { grid-column: 1 }
.desk input[type=date] { padding-inline: 0.375rem }
.legend { display: grid; gap: 0.125rem }
.dot.dashed { background: none; box-shadow: inset 0 0 0 2px var(--solid) }
.ranking li { display: flex; justify-content: space-between; gap: 1rem; min-height: 1.5rem }
.ranking .tally { flex: none }

@container (max-width: 42rem) { .roomy { display: none } }
@media (max-width: 60rem) { .home, .desk, .files { grid-template-columns: 1fr } }
@media (max-width: 42rem) {
  .verdict { grid-template-columns: 1fr }
  .raw { border-top-right-radius: 9px }
  .verdict > div + div + div { border-top: 1px solid var(--line); border-left: 0 }
  .aspects > div { grid-template-columns: 1fr }
  .flow { flex-direction: column }
  .flow > * + *::before { content: "↓"; top: -1.625rem; left: 1rem }
}
@media (max-width: 30rem) {
  .matrix { font-size: 0.75rem }
  .matrix :is(th, td) { padding-left: 0.5rem }
  .matrix td { border-left: 1px solid var(--line); padding-inline: 0.25rem }
  .matrix tbody th { font-size: 0.75rem }
  .matrix .dot { margin-right: 0.25rem }
  .matrix thead th { vertical-align: bottom }
  .matrix thead th + th { width: 12% }
  .matrix thead:has(th:nth-child(7)) span { display: inline-block; writing-mode: vertical-rl; rotate: 180deg }
  .matrix :is(th, td) { min-width: auto; overflow-wrap: normal }
  .slim { margin-block: 0.5rem }
}
`;
