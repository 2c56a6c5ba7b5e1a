import type { Context, MiddlewareHandler } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { renderPage } from "../../pages/document.js";
import type { Html } from "../../pages/html.js";
import type { Setting, Viewer } from "../../pages/setting.js";
import type { Caller, Scope } from "../../store/views.js";
import { addressOf } from "../address.js";
import type { Service } from "../service.js";
import { filterOf, selectorsOf } from "./params.js";

export interface WebEnv {
  Variables: {
    caller: Caller | undefined;
    viewer: Viewer | undefined;
    /** As the caller sees it. */
    service: Service;
  };
}
export type WebContext = Context<WebEnv>;

export function needs(service: Service, scope: Scope): MiddlewareHandler<WebEnv> {
  return (c, next) => {
    service.admit(c.var.caller, scope, addressOf(c));
    return next();
  };
}

export function isEmbedded(c: Context): boolean {
  return /^\/(triage\/[^/]+\/embed|shared\/[^/]+)$/.test(c.req.path);
}

export function ownUrl(c: Context): string {
  const { pathname, search } = new URL(c.req.url);
  return pathname + search;
}

export function settingOf(c: WebContext): Setting {
  const mode = isEmbedded(c) ? "embedded" : "served";
  const saved = Number(/^\d{1,9}$/.exec(c.req.query("saved") ?? "")?.[0]) || undefined;
  const filter = /^\/triage\/[^/]+\/findings/.test(c.req.path) ? filterOf(c) : undefined;
  // The confirmation is for this one view, and not for where its links lead.
  const url = ownUrl(c).replace(/[?&]saved=\d+$/, "");
  return { mode, url, viewer: c.var.viewer, installs: selectorsOf(c), filter, saved };
}

export function show(c: WebContext, page: Html, status: ContentfulStatusCode = 200): Response {
  return c.html(renderPage(settingOf(c), page), status);
}
