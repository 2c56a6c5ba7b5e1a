import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { FILTER_NAMES, type Filter } from "../../pages/findings/filter.js";
import { INSTALL_LABELS } from "../../pages/labels.js";
import { Problem } from "../problem.js";

/** A form sends its empty fields too, and they mean nothing. */
export function queryOf<Name extends string>(c: Context, names: readonly Name[]): { [name in Name]?: string } {
  const given = names.map((name) => [name, c.req.query(name)]).filter(([, value]) => value);
  return Object.fromEntries(given);
}

/** Links that were shared before `status` had its name say install=outside. No selector looks like that. */
const isFileStatus = (value: string): boolean => Object.hasOwn(INSTALL_LABELS, value);

export function selectorsOf(c: Context): string[] {
  return (c.req.queries("install") ?? []).filter((value) => value !== "" && !isFileStatus(value));
}

export function filterOf(c: Context): Filter {
  return { status: c.req.queries("install")?.find(isFileStatus), ...queryOf(c, FILTER_NAMES) };
}

export function pageOf(c: Context): number {
  const page = Number(c.req.query("page"));
  return Number.isSafeInteger(page) && page > 0 ? page : 1;
}

export const smallForm = bodyLimit({
  maxSize: 64 * 1024,
  onError() {
    throw new Problem(413, "body_too_large", "The form is too large.", { connection: "close" });
  },
});

export async function formOf(c: Context): Promise<URLSearchParams> {
  return new URLSearchParams(await c.req.text());
}

const HERE = "http://localhost";

/** Where a form may lead afterwards: only to this server. */
export function localUrl(wanted: string | null | undefined, otherwise = "/"): string {
  if (!wanted?.startsWith("/") || !URL.canParse(wanted, HERE)) return otherwise;
  const { origin, pathname, search, hash } = new URL(wanted, HERE);
  return origin === HERE && !pathname.startsWith("//") ? pathname + search + hash : otherwise;
}
