import { STATUS_CODES } from "node:http";
import { Hono } from "hono";
import { ProblemPage } from "../../pages/site/problem-page.js";
import { SignInPage } from "../../pages/site/sign-in.js";
import { notFound, toProblem } from "../problem.js";
import type { Service } from "../service.js";
import { auditRoutes } from "./audit-routes.js";
import { isEmbedded, ownUrl, show, type WebContext, type WebEnv } from "./context.js";
import { downloadRoutes } from "./download-routes.js";
import { embedRoutes } from "./embed-routes.js";
import { pageHeaders, sameOriginPosts } from "./guards.js";
import { homeRoutes } from "./home-routes.js";
import { panelRoutes } from "./panel-routes.js";
import { localUrl } from "./params.js";
import { reviewRoutes } from "./review-routes.js";
import { identify, sessionRoutes } from "./session.js";

/** The pages. Mount them last, because they answer every path. */
export function createWeb(service: Service): Hono<WebEnv> {
  return new Hono<WebEnv>()
    .use(pageHeaders(service.config.embedOrigins), sameOriginPosts, identify(service))
    .route("/", sessionRoutes(service))
    .route("/", homeRoutes(service))
    .route("/", panelRoutes(service))
    .route("/", reviewRoutes(service))
    .route("/", downloadRoutes(service))
    .route("/", embedRoutes(service))
    .route("/", auditRoutes(service))
    .all("*", () => {
      throw notFound("page");
    })
    .onError(showProblem);
}

function showProblem(error: Error, c: WebContext): Response {
  const { status, code, message, headers } = toProblem(error);
  if (status === 499) return new Response(null, { status });
  for (const [name, value] of Object.entries(headers)) c.header(name, value);
  const needsToken = code === "unauthorized" || code === "forbidden";
  // Nobody is asked for a token inside another site's frame.
  if (!needsToken || isEmbedded(c)) {
    const title = STATUS_CODES[status] ?? "Error";
    return show(c, <ProblemPage title={title} detail={message} />, status);
  }
  const isRead = c.req.method !== "POST";
  const problem = isRead && code === "unauthorized" ? undefined : message;
  return show(c, <SignInPage next={isRead ? localUrl(ownUrl(c)) : "/"} problem={problem} />, status);
}
