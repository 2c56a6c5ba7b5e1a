import { createToken, listTokens, revokeToken } from "../../store/tokens.js";
import type { DatabaseFlags } from "../service-options.js";
import { withStore } from "../with-store.js";

export async function createAction(name: string, { db, scope }: DatabaseFlags & { scope: string[] }): Promise<void> {
  const scopes = scope.flatMap((list) => list.split(","));
  // The token alone goes to standard output, so that a script can capture it.
  console.log(await withStore(db, (store) => createToken(store, name, scopes), true));
  console.error("Keep it now. Only its hash is stored.");
}

export async function listAction({ db }: DatabaseFlags): Promise<void> {
  const tokens = await withStore(db, listTokens);
  const rows = [
    ["NAME", "SCOPES", "CREATED", "REVOKED"],
    ...tokens.map(({ name, scopes, createdAt, revokedAt }) => [name, scopes.join(","), createdAt, revokedAt ?? "-"]),
  ];
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = [0, 1, 2].map(width);
  for (const row of rows) console.log(row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "));
}

export async function revokeAction(name: string, { db }: DatabaseFlags): Promise<void> {
  await withStore(db, (store) => revokeToken(store, name));
  console.log(`Revoked ${name}.`);
}
