import { readFileSync } from "node:fs";
import { type InlineFile, openInline } from "../../src/artifact/inline.js";
import { describeEvidence, type InstallStatus, type Manifest } from "../../src/domain/manifest.js";
import { buildManifest, type ManifestOptions } from "../../src/manifest/build-manifest.js";

type Files = Record<string, InlineFile>;
type Options = Partial<ManifestOptions>;

export const { folders } = JSON.parse(readFileSync(new URL("../../policies/default.json", import.meta.url), "utf8"));

/** A crash inside the checker leaves files unknown, and must not pass for caution. */
export function withoutCrash(manifest) {
  const doubts = manifest.installs.flatMap((install) => install.doubts.map(({ evidence }) => evidence));
  const evidence = [...doubts, ...manifest.files.flatMap((file) => file.evidence)];
  const crash = evidence.find(({ cause }) => cause === "crash");
  if (crash) throw new Error(`the checker crashed: ${describeEvidence(crash)}`);
  return manifest;
}

export const manifestOf = (files: Files, options: Options = {}): Manifest =>
  withoutCrash(buildManifest(openInline({ files }), { folders, ...options }));

/** `{ "docs/a.md": "outside", … }` */
export const statusOf = (files: Files, options?: Options) =>
  Object.fromEntries(manifestOf(files, options).files.map(({ path, status }) => [path, status]));

/** One file's evidence, a line for each route or target. */
export const explain = (files: Files, path: string, options?: Options) =>
  manifestOf(files, options)
    .files.find((file) => file.path === path)
    ?.evidence.map(describeEvidence);

/** The paths that have one status, in order. */
export const pathsThatAre = (status: InstallStatus, files: Files, options?: Options) =>
  manifestOf(files, options).files.flatMap((file) => (file.status === status ? file.path : []));

/** An npm package that packs nothing but what it must. */
export const npmPackage = (fields = {}) => JSON.stringify({ name: "sample", version: "1.0.0", files: [], ...fields });

export const skill = (name = "greet") => `---\nname: ${name}\ndescription: Greets.\n---\n`;
