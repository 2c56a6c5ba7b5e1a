import type { Subject } from "../domain/subject.js";

const SEMVER = /^v?(\d+\.\d+\.\d+)(?:-([\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*))?(?:\+[\dA-Za-z.-]+)?$/;
const PEP_440 = new RegExp(
  String.raw`^v?(?:(?<epoch>\d+)!)?(?<release>\d+(?:\.\d+)*)` +
    String.raw`(?:[-_.]?(?<phase>alpha|a|beta|b|preview|pre|rc|c)[-_.]?(?<pre>\d*))?` +
    String.raw`(?:-(?<barePost>\d+)|[-_.]?(?:post|rev|r)[-_.]?(?<post>\d*))?` +
    String.raw`(?:[-_.]?dev[-_.]?(?<dev>\d*))?(?:\+(?<local>[a-z\d]+(?:[-_.][a-z\d]+)*))?$`,
);
/** A commit's hash may happen to read as a version, as 1234567 and 12345a7 do. */
const COMMIT = /^(?:[\da-f]{7}|(?=\d*[a-f])[\da-f]{8,})$/;

interface Version {
  readonly epoch?: string | undefined;
  readonly release: string;
  readonly pre?: readonly string[] | undefined;
  readonly post?: string | undefined;
  readonly dev?: string | undefined;
  readonly local?: string | undefined;
}

/**
 * Text whose byte order is the order of versions, so that an index can hold it. Undefined for a version that is neither
 * semver nor PEP 440. One that is both, such as 1.0.0-1, is semver unless the subject is a Python package.
 */
export function versionRank({ version = "", purl }: Pick<Subject, "version" | "purl">): string | undefined {
  const text = version.trim();
  if (COMMIT.test(text)) return undefined;
  const read = /^pkg:pypi\//i.test(purl ?? "") ? (pep440(text) ?? semver(text)) : (semver(text) ?? pep440(text));
  if (read === undefined) return undefined;
  const { epoch = "0", release, pre, post, dev, local } = read;
  const isOnlyDev = dev !== undefined && post === undefined;
  return [
    number(epoch),
    list(release.replace(/(\.0+)+$/, "").split("."), number),
    pre ? `1${list(pre, (each) => (isNumber(each) ? `0${number(each)}` : `1${each}`))}` : isOnlyDev ? "0" : "2",
    post === undefined ? "0" : `1${number(post)}`,
    dev === undefined ? "1" : `0${number(dev)}`,
    list(local?.split(/[-_.]/) ?? [], (each) => (isNumber(each) ? `1${number(each)}` : `0${each}`)),
  ].join("");
}

const isNumber = (text: string): boolean => /^\d+$/.test(text);

/** Its length comes first, so that 10 follows 9. */
function number(digits: string): string {
  const bare = digits.replace(/^0+/, "");
  return String(bare.length).padStart(3, "0") + bare;
}

/** Both marks sort below all that an item can hold, and the end below a further item. */
function list(items: readonly string[], write: (item: string) => string): string {
  return `${items.map((item) => `,${write(item)}`).join("")}!`;
}

function semver(text: string): Version | undefined {
  const [, release, pre] = SEMVER.exec(text) ?? [];
  return release === undefined ? undefined : { release, pre: pre?.split(".") };
}

function pep440(text: string): Version | undefined {
  const { release, phase, pre, post, barePost, ...rest } = PEP_440.exec(text.toLowerCase())?.groups ?? {};
  if (release === undefined) return undefined;
  const name = phase && (["alpha", "beta"].find((each) => each.startsWith(phase)) ?? "rc");
  return { ...rest, release, pre: name ? [name, pre || "0"] : undefined, post: barePost ?? post };
}
