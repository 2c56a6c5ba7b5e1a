import { expect } from "vitest";
import type { InlineFile } from "../../src/artifact/inline.js";
import { statusOf } from "./manifest.js";

/** Paths, separated by spaces, by the status that they must have. `kept` is installed or unknown. */
export type Expected = Partial<Record<"installed" | "unknown" | "kept" | "outside", string>>;

/** An expected path that `files` lacks is added as a line of text. */
export function expectStatuses(files: Record<string, InlineFile>, expected: Expected) {
  const wanted = Object.entries(expected).flatMap(([status, paths]) => paths.split(" ").map((path) => [path, status]));
  const actual = statusOf({ ...Object.fromEntries(wanted.map(([path]) => [path, "text\n"])), ...files });
  const seen = wanted.map(([path, status]) => [
    path,
    status === "kept" && actual[path] !== "outside" ? status : actual[path],
  ]);
  expect(Object.fromEntries(seen)).toEqual(Object.fromEntries(wanted));
}

export const crateManifest = (rest = "", name = "a") => `[package]\nname = "${name}"\nversion = "1.0.0"\n${rest}\n`;
