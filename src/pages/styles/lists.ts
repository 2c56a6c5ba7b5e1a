/** Findings, the two keys and the file tree. */
export const LISTS = `
.rows > li + li, .rest > .rows, :is(.rows, .tree, .stacks) + :is(.more, .rest) { border-top: 1px solid var(--line) }
.more { display: flex; align-items: center; gap: 0.5rem; min-height: 1.5rem; color: var(--link); text-decoration: none; outline-offset: -2px }
:is(.rows, .tree, .stacks) + .more, :is(.rows, .tree) + .rest > .more { padding: 0.5rem var(--pad) }
.lines, .lines.padded { display: grid; gap: 0.375rem }
.rest > :is(.lines, .notices), .card-foot > p + .lines { margin-top: 0.375rem }
.row, .entry { display: flex; align-items: center; gap: 0.75rem; padding: 0.5625rem var(--pad); outline-offset: -2px }
.row:hover, .entry:hover { background: color-mix(in srgb, var(--muted) 6%, transparent) }
.row > .chip { width: 4.625rem }
.row-main { display: grid; flex: 1 }
.row-title { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 0.625rem }
.row-main .muted { font-size: 0.8125rem }
.row-end { display: flex; flex: none; flex-wrap: wrap; align-items: center; justify-content: end; gap: 0.375rem; max-width: 45% }
.amount { color: var(--muted); text-align: right; white-space: nowrap }
.row .amount:not(:last-child) { margin-right: 0.375rem }
.amount b { color: var(--ink) }
.members { margin: 0 var(--pad) var(--pad) 2.375rem; border: 1px solid var(--line); border-radius: 8px; --pad: 0.875rem }
.finding-body { display: flex; flex-direction: column; gap: 0.75rem; scroll-margin-top: 4rem }
.finding > .finding-body { padding: 0.25rem var(--pad) var(--pad) calc(var(--pad) + 1.25rem) }
.finding[open] > .row .clip { display: none }
li:has(> .tick) { display: flex; align-items: start }
.tick { flex: none; width: 1.5rem; height: 1.5rem; min-height: 0; margin: 0.8125rem -0.5rem 0 0.75rem; scale: 0.75; z-index: 1 }
li:has(> .group .tick) > .group > .row { padding-left: calc(var(--pad) + 1.75rem) }
.tick + .finding { flex: 1 }
.selection { border-top: 0; border-bottom: 1px solid var(--line); background: var(--well) }
.excerpt { padding-inline: 0 }
.excerpt > * { display: flex; gap: 0.875rem; padding-right: 0.875rem }
.excerpt > ::before { content: attr(data-line); flex: none; min-width: 3rem; color: var(--muted); text-align: right }
.excerpt > mark { background: light-dark(#fdf3de, #322916); box-shadow: inset 3px 0 #dfa03a; color: inherit }
#dismissed .chip.alarm { background: none; box-shadow: inset 0 0 0 1.5px var(--solid); color: light-dark(#a52f28, #f4a39c) }
.finding-body .meta { font-size: 0.8125rem }
.finding:has(> :target) { box-shadow: inset 3px 0 var(--link) }

.keys { display: grid; grid-template-columns: 1fr 1fr; gap: 0.75rem }
.key { display: flex; flex-direction: column; gap: 0.375rem; padding: 0.75rem 0.875rem; border: 1px solid var(--line); border-radius: 8px; background: var(--well) }
.key-name { display: flex; align-items: center; justify-content: space-between; color: var(--muted); font-size: 0.75rem; font-weight: 600 }
.proof { display: grid; gap: 0.25rem; margin-top: 0.25rem; padding-top: 0.625rem; border-top: 1px solid var(--line) }
.evidence { display: grid; gap: 0.25rem; font-size: 0.8125rem }
.evidence > li, .target { display: flex; align-items: baseline; gap: 0.5rem }
.target p { font-size: 0.8125rem }
.route { flex: none; min-width: 2.75rem; color: var(--muted); font-size: 0.75rem; font-weight: 600 }
.step { display: block }
.step code { margin-right: 0.25rem }
.step + .step::before { content: "→ "; color: var(--muted) }

.card > .tree { padding-block: 0.375rem; border-top: 1px solid var(--line) }
.entry { gap: 0.5rem; min-height: 1.875rem; padding-block: 0.125rem; color: inherit; text-decoration: none }
.entry .row-main { display: block }
.entry .amount { flex: none; font-size: 0.8125rem }
.deeper .row-main { color: var(--link) }
.state, .state .chip { flex: none; width: 5rem }
.state { display: flex; margin-left: 0.5rem }
.branch { margin-left: calc(var(--pad) + 0.1875rem); border-left: 1px solid var(--line) }
.branch .tree + :is(.more, .rest) { border: 0 }
.file-facts { display: grid; justify-items: start; gap: 0.25rem; padding: 0.25rem var(--pad) 0.5rem }

@media (max-width: 48rem) { .keys { grid-template-columns: 1fr } }
@media (max-width: 40rem) {
  .row { flex-wrap: wrap; gap: 0.25rem 0.5rem }
  .row > .row-main { flex-basis: 100%; order: 1; padding-left: 1rem }
  .row-end { flex: 1; max-width: none }
  .members { margin: 0 0.5rem 0.75rem; --pad: 0.625rem }
  .finding > .finding-body { padding-left: var(--pad) }
  .entry .amount { font-size: 0.75rem; line-height: 1.25 }
  .entry .amount > * { display: block }
  .entry .state { margin-left: 0 }
  .branch { margin-left: 0.5rem }
}
`;
