/** An address that serves one file of a repository. Parts that are computed keep their `$`, `{` or `%s`. */
export interface RawAddress {
  readonly offset: number;
  readonly owner: string;
  readonly name: string;
  /** The branch or commit, where the form has one, and then the file's path. */
  readonly rest: readonly string[];
  readonly hasRef: boolean;
}

/** Cheap enough to run on every installed file. */
export const MAY_HOLD_ADDRESS = /\/raw(?:[./?\\]|cdn)|raw\.githubusercontent|[?&]raw=|\.net\\?\/gh\b|\/contents\\?\//i;
export const COMPUTED = /[${}<*]|%[sv(]/;

const ADDRESS =
  /(?:https?:\\?\/\\?\/|\b(?=raw\.githubusercontent))((?:\$\{[^{}\s]{0,80}\}|(?<=\/)["'][ +]{0,3}\r?\n[ \t+]{0,80}["']|\\\/|[^\s"'`()<>[\]|;,\\]){1,1000})/gi;
const FORMS: readonly [form: RegExp, hasRef: boolean][] = [
  [/^raw(?:cdn)?\.git(?:hubusercontent|hub|hack)\.com\/([^/]*)\/?([^/]*)\/?(.*)/i, true],
  [/^[^/]*jsdelivr\.net\/gh\/([^/]+)\/([^/@]+)[^/]*\/?(.*)/i, false],
  [/^api\.github\.com\/repos\/([^/]+)\/([^/]+)\/contents\/(.*)/i, false],
  [/^[^/]+\/api\/v4\/projects\/([^/]+)()\/repository\/files\/([^/]+)\/raw/i, false],
  [/^(?!gist\.)[^/]+\/([^/]+)\/(?:[^/]+\/){0,5}?([^/]+)\/(?:-\/)?raw\/(?:(?:branch|tag|commit)\/)?(.*)/i, true],
  [/^[^/]+\/([$%{][^/]*)\/()raw\/(.*)/i, true],
  [/^github\.com\/([^/]+)\/([^/]+)\/blob\/([^?]*)\?raw=/i, true],
];

export function* rawAddressesIn(text: string): Generator<RawAddress> {
  for (const { 1: whole = "", index: offset } of text.matchAll(ADDRESS)) {
    // A proxy's address can hold the real one.
    const address = whole
      .slice(Math.max(whole.toLowerCase().indexOf("raw.githubusercontent"), 0))
      .replaceAll("\\/", "/")
      // A long address is often written as two strings, one below the other.
      .replace(/["'][\s+]+["']/g, "");
    for (const [form, hasRef] of FORMS) {
      const [matched, owner = "", name = "", tail = ""] = form.exec(address) ?? [];
      if (matched === undefined) continue;
      const path = tail.replace(/^refs\/(?:heads|tags)\//, "").replace(/[?#].*|[.:!]$/, "");
      yield { offset, owner, name, hasRef, rest: path.split("/").filter(Boolean).map(decoded) };
      break;
    }
  }
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
