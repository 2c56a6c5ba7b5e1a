import type { Finding } from "../domain/finding.js";
import { toLabel } from "./columns.js";
import { decisionsOn, type Judgements } from "./finding-decisions.js";
import { toInstallColumn } from "./install-column.js";
import type { Tables } from "./tables.js";
import type { Verdict } from "./views.js";

type Row = Omit<Tables["decisions"], "seq" | "at" | "model">;
type Group = Omit<Row, "position" | "count" | "findings">;

export interface PackedDecisions {
  readonly rows: Row[];
  /** Each finding counts once: by its overall verdict, or else as dismissed if it is for any install. */
  readonly tally: Record<Verdict, number>;
}

export function packDecisions(judgements: Judgements, findings: readonly Finding[]): PackedDecisions {
  const groups = new Map<string, { group: Group; positions: number[] }>();
  const tally = { refused: 0, dismissed: 0 };
  const known = new Map<string, { counted: Verdict | undefined; lists: number[][] }>();
  const listOf = (group: Group): number[] => {
    const key = JSON.stringify(group);
    const alike = groups.get(key) ?? { group, positions: [] };
    groups.set(key, alike);
    return alike.positions;
  };
  for (const [position, finding] of findings.entries()) {
    const { source, proof, ruleId, scanner, severity } = finding;
    const reason = finding.classifier?.reason;
    if (!reason) continue;
    const key = JSON.stringify([source, proof, reason, ruleId, scanner, severity]);
    let places = known.get(key);
    if (places === undefined) {
      const decisions = decisionsOn(judgements, finding);
      const deciding = decisions.find(({ overall, outcome }) => overall || outcome === "dismissed") ?? decisions[0];
      const lists = decisions.map(({ outcome, code, overall, installs }) =>
        listOf({
          outcome,
          code: code ?? "",
          reason,
          rule: toLabel(ruleId),
          scanner: toLabel(scanner),
          overall: Number(overall),
          installs: toInstallColumn(installs),
          severity,
          narrowed: Number(outcome === "dismissed" && (!overall || finding.narrowed)),
        }),
      );
      places = { counted: deciding?.outcome, lists };
      known.set(key, places);
    }
    if (places.counted) tally[places.counted]++;
    for (const list of places.lists) list.push(position);
  }
  const rows = [...groups.values()].map(({ group, positions }, position) => ({
    position,
    ...group,
    count: positions.length,
    findings: JSON.stringify(positions),
  }));
  return { rows, tally };
}
