import { TwokeyError } from "../domain/errors.js";
import { type Install, installSchema, ROUTES } from "../domain/manifest.js";
import { packageKey } from "../domain/package-url.js";

/** An image that the tree gives no name may be any. */
const ANY_IMAGE = "oci/";

interface Entry {
  readonly id: string;
  readonly package?: string | undefined;
}

export function toInstallColumn(installs: readonly Pick<Install, "id" | "route" | "purl">[]): string {
  const entries = installs.map(({ id, route, purl }): Entry => {
    return { id, package: purl === undefined ? (route === "docker" ? ANY_IMAGE : undefined) : packageKey(purl) };
  });
  return JSON.stringify(entries);
}

/** The ids in a column, or only of those that the selector takes. */
export function idsIn(column: string | null, selector?: string): string[] {
  const entries: Entry[] = JSON.parse(column ?? "[]");
  const marks = selector ? marksOf(selector) : [""];
  return entries.filter((entry) => marks.some((mark) => JSON.stringify(entry).includes(mark))).map(({ id }) => id);
}

/** A column holds one of these texts when it has an install that the selector takes. JSON's escapes keep that exact. */
export function marksOf(typed: string): string[] {
  const selector = typed.trim();
  const whole = (field: keyof Entry, value: string): string => `"${field}":${JSON.stringify(value)}`;
  const idFrom = (start: string): string => whole("id", start).slice(0, -1);
  if (/^pkg:/i.test(selector)) {
    const key = keyOf(selector);
    return [whole("package", key), ...(key.startsWith(ANY_IMAGE) ? [whole("package", ANY_IMAGE)] : [])];
  }
  const [word = ""] = selector.split(":", 1);
  const route = installSchema.shape.route.safeParse(word.toLowerCase()).data;
  // An empty list would tell an auditor that nothing was dismissed.
  if (route === undefined) {
    const message = `install: ${JSON.stringify(word.slice(0, 200))} is no route. The routes are ${ROUTES.join(", ")}`;
    throw new TwokeyError("invalid_input", message);
  }
  const id = route + selector.slice(word.length);
  return id === route ? [idFrom(`${id}:`)] : [whole("id", id), idFrom(`${id}#`)];
}

function keyOf(selector: string): string {
  try {
    return packageKey(selector);
  } catch {
    throw new TwokeyError("invalid_input", `install: ${JSON.stringify(selector.slice(0, 200))} is no package URL`);
  }
}
