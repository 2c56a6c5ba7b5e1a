import { hasWords } from "../findings/words.js";

/** Switches the standalone file to the install in its address, and filters it in place. Without it, everything shows. */
export const FILTER_SCRIPT = `
const hasWords = ${hasWords};
const reveal = (element) => {
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
};
const revealTarget = () => {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.closest("[hidden]")) {
    const form = document.querySelector("#filter form");
    form.reset();
    form.requestSubmit();
  }
  reveal(target);
  target?.scrollIntoView();
};
const install = new URLSearchParams(location.search).get("install");
const view = [...document.querySelectorAll("template")].find(({ dataset }) => dataset.install === install);
if (view) document.getElementById("view").replaceChildren(view.content);
const search = document.getElementById("filter");
if (search) {
  const form = search.querySelector("form");
  const findings = [...document.querySelectorAll(".finding")];
  const holders = document.querySelectorAll("#findings :is(section, .cluster, .rows > li, .rest:has(.finding))");
  const apply = () => {
    const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    const { q = "", outcome, severity, scanner } = Object.fromEntries(query);
    const matches = findings.filter((finding) => {
      const { dataset } = finding;
      if (outcome && !dataset.outcome.split(" ").includes(outcome)) return false;
      if ((severity && dataset.severity !== severity) || (scanner && dataset.scanner !== scanner)) return false;
      return hasWords(dataset.text, q);
    });
    const filtered = [...query.keys()].some((name) => name !== "install");
    const kept = new Set();
    for (let each of matches) for (; each && !kept.has(each); each = each.parentElement) kept.add(each);
    for (const holder of holders) holder.hidden = filtered && !kept.has(holder);
    if (filtered) for (const finding of matches.slice(0, 200)) reveal(finding.parentElement);
    const count = ({ length }) => length.toLocaleString("en-US");
    search.querySelector("[role=status]").textContent = filtered
      ? count(matches) + " of " + count(findings) + " findings match. The headings still count all."
      : "";
    return query;
  };
  for (const [name, value] of new URLSearchParams(location.search)) {
    const field = form.elements.namedItem(name);
    if (field) field.value = value;
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    history.replaceState(null, "", "?" + apply() + location.hash);
  });
  for (const link of document.querySelectorAll("a[data-filter]")) {
    link.addEventListener("click", () => {
      const wanted = new URLSearchParams(link.dataset.filter);
      for (const name of ["q", "outcome", "severity", "scanner"]) {
        if (form.elements[name]) form.elements[name].value = wanted.get(name) ?? "";
      }
      form.requestSubmit();
    });
  }
  form.addEventListener("change", () => form.requestSubmit());
  search.hidden = false;
  addEventListener("pageshow", apply);
  if (location.search) apply();
}
addEventListener("hashchange", revealTarget);
addEventListener("click", ({ target }) => location.hash && target.closest("a")?.hash === location.hash && revealTarget());
revealTarget();
`;
