import { Hono, type MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { SignInPage } from "../../pages/site/sign-in.js";
import type { Caller } from "../../store/views.js";
import { addressOf, originOf } from "../address.js";
import { toProblem } from "../problem.js";
import type { Service } from "../service.js";
import { show, type WebContext, type WebEnv } from "./context.js";
import { formOf, localUrl, smallForm } from "./params.js";

// It holds the token itself, so every process can check it, and revoking the token signs its holder out.
const COOKIE = "twokey_token";
const COOKIE_SECONDS = 12 * 60 * 60;

export function identify(service: Service): MiddlewareHandler<WebEnv> {
  return async (c, next) => {
    const token = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1] ?? getCookie(c, COOKIE);
    become(c, service, token ? await service.authenticate(token) : undefined);
    await next();
  };
}

function become(c: WebContext, service: Service, caller: Caller | undefined): void {
  c.set("caller", caller);
  c.set("service", service.as(caller, c.req.raw));
  c.set(
    "viewer",
    caller && { name: caller.name, canSubmit: service.may(caller, "submit"), canReview: service.may(caller, "review") },
  );
}

/** False for a token that is unknown. */
export async function signIn(c: WebContext, service: Service, typed: string | null): Promise<boolean> {
  const token = typed?.trim() ?? "";
  countAttempt(service, addressOf(c));
  const caller = token === "" ? undefined : await service.authenticate(token);
  if (caller === undefined) return false;
  const secure = originOf(c).startsWith("https:");
  setCookie(c, COOKIE, token, { httpOnly: true, sameSite: "Lax", secure, path: "/", maxAge: COOKIE_SECONDS });
  become(c, service, caller);
  return true;
}

export const UNKNOWN_TOKEN = "That token is unknown, or was revoked.";

export function sessionRoutes(service: Service): Hono<WebEnv> {
  return new Hono<WebEnv>()
    .get("/sign-in", (c) => show(c, <SignInPage next={localUrl(c.req.query("next"))} />))
    .post("/sign-in", smallForm, async (c) => {
      const form = await formOf(c);
      const next = localUrl(form.get("next"));
      if (await signIn(c, service, form.get("token"))) return c.redirect(next, 303);
      return show(c, <SignInPage next={next} problem={UNKNOWN_TOKEN} />, 401);
    })
    .post("/sign-out", (c) => {
      deleteCookie(c, COOKIE, { path: "/" });
      return c.redirect(service.config.public ? "/" : "/sign-in", 303);
    });
}

/** Against the address's rate limit. Having no token yet is no fault here. */
export function countAttempt(service: Service, address: string | undefined): void {
  try {
    service.admit(undefined, "read", address);
  } catch (error) {
    if (toProblem(error).status !== 401) throw error;
  }
}
