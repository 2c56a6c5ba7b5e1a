import { type SelectQueryBuilder, sql } from "kysely";
import { z } from "zod";
import { TwokeyError } from "../domain/errors.js";
import { subjectKey, toLabel } from "./columns.js";
import { marksOf } from "./install-column.js";
import type { Db } from "./store.js";
import type { Tables } from "./tables.js";
import type { DecisionFilter } from "./views.js";

export function matching(db: Db, filter: DecisionFilter): SelectQueryBuilder<Tables, "decisions", object> {
  let query = db.selectFrom("decisions").where("outcome", "=", filter.outcome);
  for (const column of ["code", "reason", "rule", "scanner", "model"] as const) {
    const value = filter[column];
    if (value) query = query.where(column, "=", toLabel(value));
  }
  if (filter.install) {
    // Unlike `like`, this heeds letter case in both databases.
    const holds = marksOf(filter.install).map((mark) => sql<boolean>`replace(installs, ${mark}, '') <> installs`);
    query = query.where((eb) => eb.or(holds));
  }
  if (filter.overall !== undefined) query = query.where(sql`coalesce(overall, 1)`, "=", Number(filter.overall));
  if (filter.from) query = query.where("at", ">=", timeBound("from", filter.from));
  if (filter.to) query = query.where("at", "<=", timeBound("to", filter.to));
  if (filter.artifact) {
    const runs = db.selectFrom("runs").select("seq").where("subject_key", "=", subjectKey(filter.artifact));
    query = query.where("seq", "in", runs);
  }
  return query;
}

const day = z.iso.date();
const time = z.iso.datetime({ offset: true });

/** In the form of the `at` columns, which sort as text. */
export function timeBound(end: "from" | "to", text: string): string {
  if (day.safeParse(text).success) return `${text}T${end === "from" ? "00:00:00.000" : "23:59:59.999"}Z`;
  if (time.safeParse(text).success) return new Date(text).toISOString();
  throw new TwokeyError("invalid_input", `${end}: give a day (2026-01-31) or a time (2026-01-31T12:00:00Z)`);
}
