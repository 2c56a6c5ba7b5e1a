import { z } from "zod";
import type { Finding } from "../../domain/finding.js";
import { readCursor, toPage } from "../../store/paging.js";
import { findingFilterSchema, matcherOf } from "../finding-query.js";
import { type Api, endpoint } from "./endpoint.js";
import { FINDING, INSTALL, json, PAGING, pageOf } from "./schemas.js";

const QUERY = findingFilterSchema.extend({ install: INSTALL, ...PAGING });

export function addFindingRoutes(api: Api): void {
  endpoint(
    api,
    {
      method: "get",
      path: "/v1/triage/{id}/findings",
      operationId: "listFindings",
      summary: "List a run's findings, in input order",
      scopes: ["read"],
      query: QUERY,
      responses: { 200: json("A page of findings.", pageOf(FINDING)) },
    },
    async ({ service, c, query, param }) => {
      const { install, cursor: _, limit, ...filter } = query;
      const matches = matcherOf(filter);
      const found: { position: number; finding: Finding }[] = [];
      for await (const each of service.findings(param("id"), readCursor(query, 1)?.[0] ?? 0, install)) {
        if (matches(each.finding) && found.push(each) > limit) break;
      }
      const { items, next } = toPage(found, limit, ({ position }) => [position]);
      return c.json({ items: items.map(({ finding }) => finding), next });
    },
  );

  endpoint(
    api,
    {
      method: "get",
      path: "/v1/triage/{id}/findings/{finding}",
      operationId: "getFinding",
      summary: "Get one finding",
      scopes: ["read"],
      query: z.strictObject({ install: INSTALL }),
      responses: { 200: json("The finding.", FINDING) },
    },
    async ({ service, c, query, param }) => c.json(await service.finding(param("id"), param("finding"), query.install)),
  );
}
