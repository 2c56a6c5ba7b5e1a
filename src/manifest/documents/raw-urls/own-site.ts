import { childOf, joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { lineCounter } from "../../tree/lines.js";
import { isReadme } from "../../tree/readmes.js";
import { realKind } from "../../tree/real-kind.js";
import type { Repository } from "../../tree/repository.js";
import { perTree } from "../../tree/tree.js";
import { COMPUTED } from "./addresses.js";

const DECLARED = /\b(?:homepage|documentation|site_url)["']? ?[:=] ?["']?https?:\/\/(?:www\.)?([\w.-]{4,100})/gi;
const NOT_OWN = /(?:github|gitlab|npmjs)\.(?:com|io)$|^(?:docs\.rs|crates\.io|pypi\.org)$/;
const ADDRESS = /https?:\/\/(?:www\.)?([\w.-]{1,100})((?:\/[\w./${}%-]{0,500})?)/g;
/** A path that code adds to an address which it keeps in a variable. */
const ADDED = /(?:\}|\+ ?["'`])(\/[\w./${}%-]{1,500})/g;
const FETCHES = /fetch|curl|wget|urlopen|download|\bget\(|\baxios|\bgot\(/i;
/** Unless something fetches it, a link to one of these is for reading. */
const PAGE = /(?:\.html?|\.mdx?|\/[^./]*|^)$/i;
const PICTURE = /\.(?:png|jpe?g|gif|svg|webp|ico|pdf)$/i;
const PAGE_SOURCES = [".md", ".mdx", ".rst", ".html", "/index.md", "/index.html"];
/** Where sites lie, and the folders in them that are served as their top. */
const SITES = [ROOT, "docs", "doc", "site", "website", "www"];
const SERVED = [ROOT, "public", "static", "docs", "content", "src/content/docs"];

/** The domains that the tree calls its own. */
export const siteHostsOf = perTree<string[], []>((tree) => {
  const settings = ["package.json", "pyproject.toml", "Cargo.toml", "mkdocs.yml"].flatMap((name) => tree.named(name));
  const hosts = [
    ...tree.named("CNAME").map((file) =>
      tree
        .textIfAny(file)
        .trim()
        .replace(/^www\./, ""),
    ),
    ...settings.flatMap((file) => [...tree.textIfAny(file).matchAll(DECLARED)].map(([, host = ""]) => host)),
  ];
  return [...new Set(hosts)].filter((host) => host.includes(".") && !NOT_OWN.test(host));
});

/** Doubts the files that one file may fetch from the project's own site, or from its GitHub Pages. */
export function followOwnSite(
  file: string,
  text: string,
  from: Why | undefined,
  repository: Repository,
  ledger: Ledger,
): void {
  const { tree } = ledger;
  const lineAt = lineCounter(text);
  const sites = [...SITES, ...tree.named("CNAME").map(parentOf)];
  const tops = new Set(
    sites.flatMap((site) => SERVED.flatMap((top) => joinPath(site, top) ?? [])).filter((top) => tree.kind(top)),
  );
  const take = (served: string, offset: number, isInCode = false): void => {
    const before = text
      .slice(Math.max(offset - 80, 0), offset)
      .split("\n")
      .slice(-2);
    const isComment = /^\s*(?:\/\/|\/?\*|# )/.test(before.at(-1) ?? "") && !/\.mdx?$/.test(file);
    const isComputed = COMPUTED.test(served);
    const isFetched =
      !isComment &&
      !isReadme(file) &&
      (FETCHES.test(before.join(" ")) || ((isComputed || /\.mdx?$/.test(served)) && FETCHES.test(text)));
    if (PICTURE.test(served) || ((PAGE.test(served) || isComputed || isInCode) && !isFetched)) return;
    const why = { rule: "may fetch it from the project's site", file, line: lineAt(offset), from };
    const fixed = isComputed
      ? served.slice(0, served.lastIndexOf("/", served.search(COMPUTED)))
      : served.replace(/[./]$/, "");
    for (const top of tops) {
      const path = joinPath(top, `.${fixed}`);
      if (path === undefined || path === ROOT) continue;
      if (isComputed) ledger.unknown(path, why, "computed_path");
      const stem = childOf(parentOf(path), nameOf(path).replace(/\.(?:html?|md)$/, ""));
      for (const source of [path, ...PAGE_SOURCES.map((ending) => stem + ending)])
        if (realKind(tree, source) === "file") ledger.atRuntime().doubtful().follow(source, why);
    }
  };

  const bases = new Set<string>();
  for (const { 1: host = "", 2: path = "", index } of text.matchAll(ADDRESS)) {
    const owner = /^([\w-]+)\.github\.io$/.exec(host)?.[1];
    const [, name = "", below = ""] = /^\/([^/]*)(.*)/.exec(path) ?? [];
    if (owner === undefined ? !siteHostsOf(tree).includes(host) : repository.kinshipOf(owner, name) === "other")
      continue;
    const served = owner === undefined ? path : below;
    take(served, index);
    if (/= ?["'`]$/.test(text.slice(Math.max(index - 3, 0), index))) bases.add(served.replace(/\/$/, ""));
  }
  for (const { 1: path = "", index } of bases.size > 0 ? text.matchAll(ADDED) : [])
    for (const base of bases) take(base + path, index, true);
}
