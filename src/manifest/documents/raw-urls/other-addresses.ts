import { joinPath, nameOf, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { languageOf } from "../../tree/language.js";
import { lineCounter } from "../../tree/lines.js";
import type { Repository } from "../../tree/repository.js";
import { COMPUTED } from "./addresses.js";

const SCAFFOLDER = /\b(?:giget|degit|tiged|gitly|download-git-repo|cookiecutter|copier|gitpick)\b/;
/** Cheap enough to run on every installed file. */
export const MAY_HOLD_OTHER_ADDRESS = new RegExp(
  `/archive/|codeload\\.|/(?:tar|zip)ball|git\\W{1,6}clone|go (?:install|run) |subdirectory=|${SCAFFOLDER.source}`,
);
const ARCHIVE =
  /(?:codeload\.github\.com\/|github\.com\/(?:repos\/)?|gitlab\.com\/)([^\s"']{1,200}?)\/(?:-\/)?(?:archive\/|tarball|zipball|tar\.gz\/|zip\/)/g;
const CLONE =
  /\b(?:exec\w{0,9}|spawn\w{0,9}|run|call|system)\W{1,4}git\W{1,6}clone\b.{0,200}?\.com[/:]([\w.${}/-]{1,200})/g;
const UNPACKS = /\b(?:tar|tarfile|zipfile|unzip|extract\w*|decompress)\b/i;
/** A repository and a folder of it, as scaffolders take them. */
const TEMPLATE =
  /(?:\b(?:gh|github|gitlab):|github\.com\/|(?:degit|tiged|gitly|gitpick) |["'`](?=[\w-]+\/|\$?\{))(?:([\w-]{1,100})\/([\w.-]{1,100})|\$?\{[\w.]{1,80}\}(?:\/\$?\{[\w.]{1,80}\})?)(?:\/tree\/[\w.-]+)?((?:\/[\w.${}<>%-]{0,100}){0,20})/g;
/** A folder of a repository, as Go and pip take it. */
const PACKAGE =
  /\.(?:com|org)[/:]([\w-]{1,100})\/([\w.-]{1,100})(?:(?:\/v\d+)?\/([\w./-]{1,300})@|[@#]\S{0,200}?subdirectory=([\w./-]{1,300}))/g;

/** Doubts what a file downloads of the repository: all as an archive or a clone, or a folder as a package or template. */
export function followOtherAddresses(
  file: string,
  text: string,
  from: Why | undefined,
  repository: Repository,
  ledger: Ledger,
): void {
  const { tree } = ledger;
  const lineAt = lineCounter(text);
  const language = languageOf(tree, file);
  const isScript = /^(?:docker|container)file|\.dockerfile$|\.ps1$/i.test(nameOf(file)) || language === "shell";
  // In a manifest or a page, such an address is only offered.
  // A formula says what it takes of the archive, and the release route reads that.
  const archives =
    isScript || (language && UNPACKS.test(text) && !/^class \w+ < Formula\b/m.test(text)) ? text.matchAll(ARCHIVE) : [];
  for (const { 1: slug = "", index } of [...archives, ...(language ? text.matchAll(CLONE) : [])]) {
    const [owner = "", name = ""] = slug.split("/");
    if (COMPUTED.test(slug) ? repository.isNamedIn(text) : repository.kinshipOf(owner, name) === "own")
      ledger.unknown(ROOT, { rule: "downloads the repository's source archive", file, line: lineAt(index), from });
  }

  for (const { 1: owner = "", 2: name = "", 3: below, 4: subdirectory, index } of isScript
    ? text.matchAll(PACKAGE)
    : []) {
    const path = joinPath(ROOT, `${below ?? subdirectory}`.replace(/\/\.{3}$/, ""));
    const why = { rule: "installs it by the repository's address", file, line: lineAt(index), from };
    if (path !== undefined && repository.kinshipOf(owner, name) === "own")
      ledger.doubtful().follow(path, why, { use: "compile" });
  }

  for (const { 0: address, 1: owner = "", 2: name = "", 3: below = "", index } of SCAFFOLDER.test(text)
    ? text.matchAll(TEMPLATE)
    : []) {
    const isHanded = SCAFFOLDER.test(text.slice(text.lastIndexOf("\n", index) + 1, index) + address);
    // Code that has a scaffolder may keep the address anywhere, but a link to the repository's front page is no template.
    const mayBeHanded = language !== undefined && (below !== "" || !address.startsWith("github.com"));
    const kinship = name === "" ? "maybe" : repository.kinshipOf(owner, name);
    if (!(isHanded || mayBeHanded) || kinship === "other") continue;
    const cut = below.search(COMPUTED);
    const path = joinPath(ROOT, `.${cut < 0 ? below : below.slice(0, below.lastIndexOf("/", cut))}`);
    if (path !== undefined && (path !== ROOT || kinship === "own"))
      ledger.unknown(path, { rule: "a scaffolder downloads it", file, line: lineAt(index), from });
  }
}
