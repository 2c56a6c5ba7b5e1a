/** A way to make a release, known by its file of settings. */
export interface Kind {
  readonly tool: string;
  /** Matches the end of the file's path. What comes before is the folder that is released. */
  readonly file: RegExp;
  /** What the file must hold. Without it, it is a namesake or only sets a workplace up. */
  readonly holds?: RegExp;
  /** `data` is YAML or TOML, of which some keys hold commands. Of `text`, every word may be a path. */
  readonly format: "data" | "text";
  /** Globs for what it packs unasked. */
  readonly takes?: string;
  /** Globs for further files of its settings. */
  readonly reads?: string;
  /** The parts of a `text` that count, if not all of it does. */
  readonly parts?: RegExp;
  /** It runs `make install` unasked. */
  readonly makes?: true;
}

const USUAL = "{README,LICEN[CS]E,UNLICENSE,COPYING,CHANGELOG,RELEASES}*";

export const KINDS: readonly Kind[] = [
  { tool: "GoReleaser", file: /(?:\.config\/|\.github\/)?\.?goreleaser[\w.-]*\.ya?ml$/, format: "data", takes: USUAL },
  { tool: "cargo-dist", file: /dist(?:-workspace)?\.toml$/, format: "data", takes: USUAL },
  { tool: "cargo-dist", file: /Cargo\.toml$/, holds: /^\[\w+\.metadata\.dist\b/m, format: "data", takes: USUAL },
  { tool: "nFPM", file: /\.?nfpm\.ya?ml$/, format: "data" },
  { tool: "Snapcraft", file: /(?:snap\/)?snapcraft\.yaml$/, format: "data", takes: "snap" },
  { tool: "PyInstaller", file: /[^/]+\.spec$/, holds: /\bAnalysis\(/, format: "text" },
  { tool: "RPM", file: /[^/]+\.spec$/, holds: /^%files\b/m, format: "text" },
  { tool: "makepkg", file: /PKGBUILD$/, format: "text" },
  {
    tool: "Debian's packaging",
    file: /debian\/control$/,
    format: "text",
    takes: "debian",
    reads: "debian/{rules,*install,*docs,*examples,*manpages,*info,*completion}",
    makes: true,
  },
  {
    tool: "Nix",
    file: /(?:nix\/)?(?:flake|default|package)\.nix$/,
    holds: /mkDerivation|\bbuild\w*(?:Package|Module|Application)\b|callPackage|\b(?:apps|packages)\.[\w$"]|Modules\./,
    format: "text",
    reads: "nix/**/*.nix",
    makes: true,
  },
  { tool: "Homebrew", file: /(?:\w*Formula|\w*brew)\/[^/]+\.rb$/, holds: /< Formula\b/, format: "text" },
  // A chart holds its own folder, and the charts that it depends on.
  { tool: "Helm", file: /Chart\.yaml$/, format: "text", parts: /(?<=file:\/\/)\S+/g, takes: "." },
  {
    tool: "semantic-release or release-it",
    file: /(?:\.releaserc[.\w]*|release\.config\.\w+|\.release-it\.\w+|package\.json)$/,
    holds: /\bgit(?:hub|lab)["']?[\s,:\]](?:(?!semantic-release\/)[\s\S]){0,500}?\bassets["']? ?[:=]/,
    format: "text",
    parts: /(?<=\bassets["']? ?[:=])(?:\s*\[[^\]]*|.*(?:\n\s+(?:- |\w+:).*)*)/g,
  },
];

/** Keys whose values name no input. */
export const NO_INPUT =
  /^(?:changelog|description|summary|ids?|name|binary|dst|ignore|announce|header|footer|members)$/;
export const COMMAND = /^(?:hooks|cmd|pre|post|build|override-\w+|build-command)$/;
/** Keys for which `.` or `*` means all of the folder. */
export const SOURCE = /^(?:src|source|files|extra_files|include|glob)$/;
/** A recipe that copies all of its sources. */
export const COPIES_ALL =
  /\b(?:cp|rsync)(?: -\S+){1,5} "?(?:\.|\.\/\.?|\.?\/?\*|\$\{?(?:src|self|\.\/\.)\}?(?:\/[.*]?)?)"? |\bDir\[["']\*|buildpath\.children|^\* |\(\s*["']\.["']\s*,\s*["']|Tree\(["']\.["']|\$\{(?:self|\.\/\.)\}(?!\/\w)/m;
/** Builds that no route reads. */
export const OTHER_BUILDS = ["CMakeLists.txt", "meson.build", "configure", "configure.ac", "build.zig", "BUILD.bazel"];
