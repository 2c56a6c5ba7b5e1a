import type { OpenAPIHono } from "@hono/zod-openapi";
import { addAttestationRoutes } from "./api/attestations.js";
import { addAuditRoutes } from "./api/audit.js";
import { addCatalogueRoutes } from "./api/catalogue.js";
import { addEventRoutes } from "./api/events.js";
import { addFindingRoutes } from "./api/findings.js";
import { addJobRoutes } from "./api/jobs.js";
import { addLinkRoutes } from "./api/links.js";
import { addReference } from "./api/reference.js";
import { addReviewRoutes } from "./api/reviews.js";
import { addRunRoutes } from "./api/runs.js";
import { addSampleRoutes } from "./api/samples.js";
import { addSubmitRoutes } from "./api/submit.js";
import { createBaseApp } from "./base-app.js";
import { notFound, Problem } from "./problem.js";
import type { Runtime } from "./runtime.js";
import type { Service } from "./service.js";
import { createWeb } from "./web/index.js";

export function createApp(runtime: Runtime, service: Service): OpenAPIHono {
  const app = createBaseApp(runtime, service);
  for (const addRoutes of [
    addSubmitRoutes,
    addJobRoutes,
    addRunRoutes,
    addFindingRoutes,
    addCatalogueRoutes,
    addEventRoutes,
    addLinkRoutes,
    addAttestationRoutes,
    addReviewRoutes,
    addAuditRoutes,
    addSampleRoutes,
  ])
    addRoutes({ app, service });
  refuseOtherCalls(app);
  addOpenApi(app);
  addReference(app);
  return app.route("/", createWeb(service));
}

/** So that a mistaken call to the API gets problem details, and not a page. */
function refuseOtherCalls(app: OpenAPIHono): void {
  const routes = app.routes.filter(({ path }) => path.startsWith("/v1/"));
  for (const path of new Set(routes.map((route) => route.path))) {
    const allow = routes.flatMap((route) => (route.path === path ? route.method : [])).join(", ");
    app.all(path, () => new Problem(405, "method_not_allowed", `This route takes ${allow}.`, { allow }).toResponse());
  }
  app.all("/v1/*", () => notFound("route").toResponse());
}

function addOpenApi(app: OpenAPIHono): void {
  app.openAPIRegistry.registerComponent("securitySchemes", "token", {
    type: "http",
    scheme: "bearer",
    description: "From `twokey token create`. The scope review includes read, and admin includes all.",
  });
  const info = { title: "twokey", version: "1", description: "A second opinion on security findings." };
  let document: object | undefined;
  app.get("/openapi.json", (c) => {
    document ??= app.getOpenAPI31Document({ openapi: "3.1.0", info });
    return c.json(document);
  });
}
