import { store } from "./build-settings.js";
import { addEntries, addItems, nthOf } from "./containers.js";
import { setVariables } from "./environment.js";
import { evaluate, evaluateSeries } from "./expressions.js";
import type { Run } from "./run.js";
import type { Scope } from "./scope.js";
import { inside, type Node, splitAt } from "./syntax.js";
import { bagOf, elementsOf, soleText, type Values } from "./values.js";

/** `targets` is one target, or several with their commas. */
export function assignTo(targets: readonly Node[], values: Values, scope: Scope, run: Run): void {
  const [target] = targets;
  if (!target) return;
  if (targets.length > 1) unpack(targets, values, scope, run);
  else if (target.type === "VariableName") scope.assign(target.text, values);
  else if (target.type === "MemberExpression") assignMember(target, values, scope, run);
  else if (target.type === "ParenthesizedExpression") assignTo(inside(target), values, scope, run);
  else unpack(inside(target), values, scope, run);
}

function unpack(targets: readonly Node[], values: Values, scope: Scope, run: Run): void {
  const parts = splitAt(targets, ",");
  const starred = parts.some((part) => part.length > 1);
  for (const [i, part] of parts.entries()) {
    const share = starred ? elementsOf(values) : nthOf(values, i);
    assignTo(part.slice(-1), part.length > 1 ? bagOf(share) : share, scope, run);
  }
}

function assignMember(target: Node, values: Values, scope: Scope, run: Run): void {
  const [object, access, property] = target.children as [Node, Node, Node | undefined];
  const keys = property ? [] : evaluateSeries(inside(access), scope, run);
  const added = access.children[1]?.type === "Slice" ? elementsOf(values) : values;
  for (const holder of evaluate(object, scope, run)) {
    if (holder.kind === "foreign" && holder.text === "os.environ") setVariables(run, [[keys, values]], target);
    if (holder.kind === "dict") addEntries(holder, [[keys, values]]);
    else if (holder.kind === "list") addItems(holder, [added]);
    else if (holder.kind === "foreign") {
      store(run, `${holder.text}.${property?.text ?? soleText(keys) ?? "?"}`, keys, added, target);
    } else if (holder.kind === "namespace" && property) {
      holder.scope.add(property.text, values);
      if (holder.bases.some(({ kind }) => kind === "foreign")) store(run, `self.${property.text}`, [], values, target);
    } else store(run, "?", keys, values, target);
  }
}
