import type { RunDiff } from "../../triage/diff.js";
import { number } from "../format.js";
import type { Html } from "../html.js";
import { Link } from "../parts/basics.js";
import { Table } from "../parts/table.js";
import { withQuery } from "../urls.js";

type Change = NonNullable<RunDiff["installs"]>[number];

/** An install's verdict may change while the overall one stays. */
export function InstallChanges({ changes }: { changes: readonly Change[] }): Html | null {
  if (changes.length === 0) return null;
  const name = ({ id, before, after }: Change): Html => (
    <Link href={before && after ? withQuery("", { install: id }) : undefined}>
      <code>{id}</code>
    </Link>
  );
  return (
    <div class="card">
      <Table
        rows={changes}
        columns={[
          { name: "Install", cell: name },
          {
            name: "Dismissed before",
            numeric: true,
            cell: ({ before }) => (before ? number(before.dismissed) : "New"),
          },
          { name: "After", numeric: true, cell: ({ after }) => (after ? number(after.dismissed) : "Gone") },
          { name: "Now dismissed", numeric: true, cell: ({ nowDismissed }) => number(nowDismissed.length) },
          { name: "No longer", numeric: true, cell: ({ noLongerDismissed }) => number(noLongerDismissed.length) },
        ]}
      />
    </div>
  );
}
