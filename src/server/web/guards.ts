import type { MiddlewareHandler } from "hono";
import { CONTENT_POLICY } from "../../pages/document.js";
import { originOf } from "../address.js";
import { Problem } from "../problem.js";
import { isEmbedded } from "./context.js";

/** Only the embedded panel, which has no form that writes, may be framed, and only by the listed origins. */
export function pageHeaders(embedOrigins: readonly string[]): MiddlewareHandler {
  return async (c, next) => {
    await next();
    const framers = isEmbedded(c) && embedOrigins.length > 0 ? embedOrigins.join(" ") : "'none'";
    c.header(
      "content-security-policy",
      `${CONTENT_POLICY}; connect-src 'self'; form-action 'self'; frame-ancestors ${framers}`,
    );
    c.header("referrer-policy", "same-origin");
    if (!c.res.headers.has("cache-control")) c.header("cache-control", "no-store");
  };
}

/** Stricter than hono/csrf, which lets a post through whose content type no form can send. */
export const sameOriginPosts: MiddlewareHandler = (c, next) => {
  const site = c.req.header("sec-fetch-site");
  // Browsers send Sec-Fetch-Site only over HTTPS and to loopback.
  const isOwn = site === undefined ? c.req.header("origin") === originOf(c) : site === "same-origin";
  if (c.req.method === "POST" && !isOwn) {
    throw new Problem(403, "cross_site", "This form was not sent from one of this server's pages.");
  }
  return next();
};
