import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, relative } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import type { InlineFile } from "../../src/artifact/inline.js";
import { statusOf } from "./manifest.js";
import { writeTree } from "./trees.js";

export type Files = Record<string, string | { symlink: string }>;

const tools = process.env.TWOKEY_TOOLS ?? join(homedir(), ".cache/twokey-tools");

/** Throws when the program is missing. */
export function runTool(program: string, args: string[], cwd: string, env: Record<string, string> = {}) {
  const PATH = `${join(tools, "bin")}${delimiter}${process.env.PATH}`;
  const result = spawnSync(program, args, { cwd, encoding: "utf8", env: { ...process.env, PATH, ...env } });
  if (result.error) throw new Error(`${program}: ${result.error.message}. Run .ci/tools/native-toolchains.sh.`);
  return { ok: result.status === 0, stdout: result.stdout, stderr: result.stderr };
}

/** TWOKEY_TREES and TWOKEY_SEED make a longer or a different run. */
export const sampleTrees = <T>(arbitrary: fc.Arbitrary<T>, count: number) =>
  fc.sample(fc.noBias(arbitrary), {
    numRuns: Number(process.env.TWOKEY_TREES ?? count),
    seed: Number(process.env.TWOKEY_SEED ?? 1),
  });

/** Drops each entry whose name another uses as a folder. */
export const withoutClashes = (files: Files): Files =>
  Object.fromEntries(
    Object.entries(files).filter(([path]) => !Object.keys(files).some((other) => other.startsWith(`${path}/`))),
  );

export function writeFiles(files: Files) {
  const entries = Object.entries(files);
  return writeTree(
    Object.fromEntries(entries.flatMap(([path, file]) => (typeof file === "string" ? [[path, file]] : []))),
    Object.fromEntries(entries.flatMap(([path, file]) => (typeof file === "string" ? [] : [[path, file.symlink]]))),
  );
}

/** Holds the checker against what a real tool used, tree by tree. */
export class Comparison {
  readonly unsafe: { path: string; files: Files }[] = [];
  trees = 0;
  used = 0;
  unused = 0;
  proved = 0;

  /** For absolute paths, which may lead through links. */
  addOpened(files: Files, folder: string, opened: string[]) {
    this.add(
      files,
      opened.flatMap((path) => [path, realpathSync(path)]).map((path) => relative(folder, path)),
    );
  }

  add(files: Files, used: Iterable<string>) {
    const shipped = new Set(used);
    this.trees++;
    for (const [path, status] of Object.entries(statusOf(files as Record<string, InlineFile>))) {
      this[shipped.has(path) ? "used" : "unused"]++;
      if (status !== "outside") continue;
      if (shipped.has(path)) this.unsafe.push({ path, files });
      else this.proved++;
    }
  }

  /** The first few faults, each with the files that are more than filler. */
  get faults() {
    const telling = (files: Files) => Object.entries(files).filter(([, file]) => String(file).length > 5);
    return this.unsafe.slice(0, 3).map(({ path, files }) => `${path} in ${JSON.stringify(telling(files))}`);
  }

  /** `share` is how much of what the tool left unused must be proved outside. */
  expectSound(tool: string, share: number) {
    console.log(`${tool}: ${this}`);
    expect(this.faults).toEqual([]);
    expect(this.proved / this.unused).toBeGreaterThan(share);
  }

  toString() {
    return `${this.trees} trees: ${this.unsafe.length} of ${this.used} used files called outside, ${this.proved} of ${this.unused} others proved`;
  }
}
