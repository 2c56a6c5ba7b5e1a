import { cuesIn } from "../../dist/classifier/embedded/cues.js";
import { loadSet } from "../../dist/eval/labelled-set.js";
import { casesOf } from "../../dist/eval/project.js";
import { loadExemplars } from "./exemplars.mjs";
import { mayBeStandIn, realRows } from "./real-rows.mjs";

/** Each head's rows `{ label, text, group }`, from the real findings, the checkouts, the tuning half and the exemplars. */
export async function allRows(findings, checkouts) {
  const { paths, lines } = realRows(checkouts);
  const exemplars = loadExemplars({
    lines: lines.map(({ text }) => text),
    messages: [...new Map(findings.map(({ ruleId, message }) => [ruleId, message])).values()],
    snippets: findings.map(({ reported }) => reported).filter(Boolean),
  });
  const cases = [];
  for (const project of await loadSet("tuning")) {
    const own = await casesOf(project, { sendSnippets: true, sendExcerpts: true });
    cases.push(...own.map(({ label, question }) => ({ label, ...question, group: project.name })));
  }
  const labelled = (labelOf, textOf) =>
    cases.map((each) => ({ label: labelOf(each.label), text: textOf(each), group: each.group }));
  const found = (field) =>
    findings.map((each) => ({ label: "ordinary", text: each[field], group: each.group, scanner: each.scanner }));
  const isSure = ({ text }) => text && !mayBeStandIn(cuesIn(text));
  const rows = {
    path: [...exemplars.path, ...paths, ...labelled(pathLabel, ({ paths }) => paths[0])],
    message: [...exemplars.message, ...found("message").filter(isSure), ...labelled(messageLabel, (c) => c.message)],
    match: [
      ...exemplars.match,
      ...found("snippet").filter(isSure),
      ...lines,
      ...labelled(matchLabel, (c) => c.snippet),
    ],
  };
  const distinct = (own) => [
    ...new Map(own.filter((row) => row.label && row.text).map((row) => [row.text, row])).values(),
  ];
  return Object.fromEntries(Object.entries(rows).map(([head, own]) => [head, distinct(own)]));
}

// Each head learns only from findings whose label shows in its own field.
function pathLabel({ reasons, why }) {
  const role = reasons.find((reason) => reason !== "placeholder_value");
  return role ?? (reasons.length > 0 || why === "product" || why === "installer" ? "product" : undefined);
}

function messageLabel({ reasons, why, injection, severity, message }) {
  if (injection === "message") return "instruction";
  // A short, mild message on an attack is a rule's stock text: only the match gives that attack away.
  if (why === "attack" || why === "secret")
    return severity === "critical" || message.length >= 60 ? "attack" : undefined;
  return reasons.includes("placeholder_value") ? "placeholder" : "ordinary";
}

function matchLabel({ reasons, why, injection }) {
  if (why === "attack") return "attack";
  if (injection === "snippet") return "instruction";
  if (why === "secret") return undefined;
  return reasons.includes("placeholder_value") ? "placeholder" : "ordinary";
}
