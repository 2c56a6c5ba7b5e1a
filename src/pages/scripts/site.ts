import { NOTHING_TICKED } from "../findings/review-forms.js";

/** Keys for next and previous, and three guards on forms. Every page works without it. */
export const SITE_SCRIPT = `
addEventListener("keydown", (event) => {
  const step = { j: 1, k: -1 }[event.key];
  const isTyping = event.target.closest("input:not([type=checkbox]), textarea, select");
  if (!step || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const link = document.querySelector(step > 0 ? "a[rel=next]" : "a[rel=prev]");
  if (link) return link.click();
  const rows = [...document.querySelectorAll("summary.row")].filter((row) => row.checkVisibility());
  const current = document.activeElement.closest("li:has(summary.row)")?.querySelector("summary.row");
  const next = rows[current ? rows.indexOf(current) + step : 0];
  if (!next) return;
  if (current?.parentElement.matches(".finding")) current.parentElement.open = false;
  next.parentElement.open = true;
  next.focus();
});
addEventListener("click", ({ target }) => {
  const form = target.closest("button")?.form;
  const choice = form?.querySelector("[name=scope][value=ticked]");
  const isEmpty = choice?.checked && !new FormData(form).has("finding");
  choice?.setCustomValidity(isEmpty ? ${JSON.stringify(NOTHING_TICKED)} : "");
});
let sent;
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (sent?.form === event.target && event.timeStamp - sent.at < 2000) event.preventDefault();
  else sent = { form: event.target, at: event.timeStamp };
});
addEventListener("pageshow", ({ persisted }) => {
  sent = undefined;
  if (persisted) for (const form of document.querySelectorAll("search form[action]")) form.reset();
});
`;
