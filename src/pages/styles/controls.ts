export const CONTROLS = `
input, select, textarea, button, ::file-selector-button { color: inherit; font: inherit }
input, select, textarea { width: 100%; min-height: 2.25rem; padding: 0.375rem 0.625rem; border: 1px solid var(--edge); border-radius: 6px; background: var(--card) }
input, select { height: 2.25rem }
select {
  appearance: none; padding-right: 1.625rem; text-overflow: ellipsis;
  background: var(--card) url("data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 6'%3E%3Cpath d='m1 1 4 4 4-4' fill='none' stroke='%237d8796' stroke-width='1.5'/%3E%3C/svg%3E") no-repeat right 0.625rem center / 0.625rem;
}
::placeholder { color: var(--muted) }
textarea { resize: vertical }
input[type=file] { height: auto; padding: 0.625rem; border-style: dashed; background: var(--well); color: var(--muted) }
button, .button, ::file-selector-button {
  display: inline-flex; flex: none; align-items: center; justify-content: center; gap: 0.5rem; min-height: 2.25rem; padding: 0 0.875rem;
  border: 1px solid var(--line); border-radius: 6px; background: var(--card); box-shadow: 0 1px 1px #0000000d;
  color: var(--ink); font-weight: 600; text-decoration: none; white-space: nowrap; cursor: pointer;
}
::file-selector-button { display: inline-block; min-height: 1.875rem; margin-right: 0.75rem }
button:hover, .button:hover { border-color: var(--edge); text-decoration: none }
button.primary { border-color: transparent; background: light-dark(#28527f, #3a6cab); color: #fff }
button:disabled { opacity: 0.6; cursor: progress }
.site button { min-height: 1.875rem; font-weight: 400 }
progress { width: 100%; accent-color: var(--link) }
.field { display: grid; gap: 0.25rem }
.field > span:first-child { color: var(--muted); font-size: 0.75rem; font-weight: 600 }
search { display: grid; gap: 0.5rem }
search > p:empty { position: absolute }
search .fold { margin-top: 0.625rem }
.filters { display: flex; flex-wrap: wrap; align-items: end; gap: 0.625rem }
.filters .field { flex: 1 1 8.5rem }
.filters .wide { flex: 3 1 16rem }
.filters .wide:has(+ button) { flex-basis: 0 }
.note-form { display: grid; gap: 0.5rem; max-width: 64rem }
.note-form .check { display: flex; align-items: center; gap: 0.5rem }
.note-form .check input { flex: none; width: 1rem; height: 1rem; min-height: 0; margin: 0 }
kbd { padding: 0 0.3125rem; border: 1px solid var(--line); border-radius: 4px; color: var(--muted); font: 0.75rem ui-monospace, monospace }
.pager { display: flex; align-items: center; justify-content: space-between; gap: 0.5rem }
.card > .pager { padding: 0.75rem var(--pad); border-top: 1px solid var(--line) }

.tabs { display: flex; flex-wrap: wrap; gap: 0 1.5rem; border-bottom: 1px solid var(--line) }
.tabs a { flex: none; padding: 0.625rem 0; border-bottom: 2px solid transparent; color: var(--ink); font-weight: 600; text-decoration: none; outline-offset: -2px }
.tabs a:hover { border-color: var(--edge) }
.tabs a[aria-current] { border-color: var(--link) }
.sticky { position: sticky; z-index: 1; top: 0; background: var(--page) }

summary { list-style: none; cursor: pointer }
summary::-webkit-details-marker { display: none }
summary::before, .deeper::before {
  content: ""; flex: none; width: 0.375rem; height: 0.375rem; margin-right: 0.125rem;
  border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg;
}
details[open] > summary::before { rotate: 45deg }
input:focus-visible, select:focus-visible, textarea:focus-visible { outline-offset: -1px; border-radius: 6px }
.fold > summary { display: flex; align-items: center; gap: 0.5rem; width: fit-content; min-height: 1.5rem; color: var(--link) }
.fold > summary + * { margin-top: 0.5rem }
.menu { position: relative }
.menu > summary::before { order: 1; margin: -0.25rem 0 0; rotate: 45deg }
.menu > div { position: absolute; z-index: 2; right: 0; display: grid; width: 12rem; margin-top: 0.25rem; padding: 0.25rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card); box-shadow: 0 6px 20px #00000024 }
.menu a { padding: 0.375rem 0.625rem; border-radius: 5px; color: inherit; text-decoration: none }
.menu a:hover { background: var(--page) }
.heading > .menu { margin-left: auto }
@media (max-width: 40rem) {
  input, select, textarea { font-size: 1rem }
  .tabs { column-gap: 1rem }
  .tabs a { padding-block: 0.375rem }
  .tabs.sticky { position: static }
}
`;
