import { Hono } from "hono";
import type { Score } from "../../domain/score.js";
import { renderBadge } from "../../pages/badge.js";
import { addressOf } from "../address.js";
import { notFound, Problem } from "../problem.js";
import type { Service } from "../service.js";
import { needs, type WebEnv } from "./context.js";
import { queryOf } from "./params.js";
import { countAttempt } from "./session.js";

/** What other sites show: badges, and whatever a link opens. */
export function embedRoutes(service: Service): Hono<WebEnv> {
  const read = needs(service, "read");
  const badge = (score: Score | undefined): Response =>
    new Response(renderBadge(score), {
      status: score ? 200 : 404,
      headers: {
        "content-type": "image/svg+xml",
        "cache-control": score ? `${service.config.public ? "public" : "private"}, max-age=60` : "no-store",
      },
    });

  return new Hono<WebEnv>()
    .get("/triage/:id/badge.svg", read, async (c) => badge((await service.summary(c.req.param("id"))).score))
    .get("/badge.svg", read, async (c) => {
      const query = queryOf(c, ["artifact", "version"]);
      if (query.artifact === undefined) throw notFound("artifact");
      return badge((await service.runs({ ...query, limit: 1 })).items[0]?.score);
    })
    .use("/shared/*", (c, next) => {
      countAttempt(service, addressOf(c));
      return next();
    })
    .get("/shared/:key/badge.svg", async (c) => badge((await service.shared(c.req.param("key"))).run?.score))
    .get("/shared/:key", async (c) => {
      const { run, installs } = await service.shared(c.req.param("key"));
      if (run === undefined) throw new Problem(404, "not_found", "This artifact has no run yet.");
      // Whoever is signed in sees what everybody else does.
      const { bytes, mediaType } = await service
        .as(undefined, c.req.raw)
        .render(run.id, { kind: "shared" }, { installs });
      return new Response(bytes, { headers: { "content-type": mediaType } });
    });
}
