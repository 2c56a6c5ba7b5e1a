import { joinPath, nameOf, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { languageOf } from "../../tree/language.js";
import { lineCounter } from "../../tree/lines.js";
import { realKind } from "../../tree/real-kind.js";
import type { Repository } from "../../tree/repository.js";

/** Cheap enough to run on every installed file. */
export const MAY_HOLD_OTHER_ADDRESS = /\.github\.io\/|\/archive\/|codeload\.|\/(?:tar|zip)ball/;
const PAGES = /\/\/([\w-]{1,100})\.github\.io\/([\w.-]{1,100})\/([\w./-]{1,500})/g;
const ARCHIVE =
  /(?:codeload\.github\.com\/|github\.com\/(?:repos\/)?|gitlab\.com\/)([^\s"']{1,200}?)\/(?:-\/)?(?:archive\/|tarball|zipball|tar\.gz\/|zip\/)/g;
/** A link to one of these is for reading. */
const SHOWN = /\.(?:html?|md|png|jpe?g|gif|svg|webp|ico|pdf)$/i;

/** Marks what a file takes from the repository's GitHub Pages site, or from a source archive of it. */
export function followOtherAddresses(
  file: string,
  text: string,
  from: Why | undefined,
  repository: Repository,
  ledger: Ledger,
): void {
  const { tree } = ledger;
  const lineAt = lineCounter(text);
  for (const { 1: owner = "", 2: name = "", 3: served = "", index } of text.matchAll(PAGES)) {
    if (SHOWN.test(served) || repository.kinshipOf(owner, name) === "other") continue;
    const why = { rule: "may fetch it from the repository's site", file, line: lineAt(index), from };
    // A branch is served from its root or from docs/.
    for (const path of [ROOT, "docs"].flatMap((top) => joinPath(top, served.replace(/\.$/, "")) ?? []))
      if (realKind(tree, path) === "file") ledger.atRuntime().doubtful().follow(path, why);
  }

  // In a manifest or a page, such an address is only offered.
  const isScript =
    /^(?:docker|container)file|\.dockerfile$|\.ps1$/i.test(nameOf(file)) || languageOf(tree, file) === "shell";
  for (const { 1: slug = "", index } of isScript ? text.matchAll(ARCHIVE) : []) {
    const [owner = "", name = ""] = slug.split("/");
    if (slug.includes("$") ? repository.isNamedIn(text) : repository.kinshipOf(owner, name) === "own")
      ledger.unknown(ROOT, { rule: "downloads the repository's source archive", file, line: lineAt(index), from });
  }
}
