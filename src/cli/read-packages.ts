import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { create } from "tar";
import { z } from "zod";
import { messageOf, TwokeyError } from "../domain/errors.js";
import { type TriageRequest, triageRequestSchema } from "../server/request-schema.js";
import { parseInput } from "../triage/input.js";
import { causeOf, readInput, readReports } from "./read-files.js";

/** The fields of a request, with paths in place of contents. */
const entrySchema = triageRequestSchema.omit({ sources: true }).extend({
  artifact: z.string(),
  reports: z.array(z.string()),
  serverJson: z.string().optional(),
  published: z.array(z.string()).default([]),
});

export interface Loaded {
  readonly request: TriageRequest;
  readonly files: Record<string, File[]>;
}

/** Nothing is read until `load`, so that a bad package fails alone. */
export interface Package {
  readonly label: string;
  load(): Promise<Loaded>;
}

export async function findPackages(path: string): Promise<Package[]> {
  if (await isFolder(path)) {
    const names = (await readdir(path)).filter((name) => !name.startsWith(".")).sort();
    const packages: Package[] = [];
    for (const label of names) {
      const folder = join(path, label);
      if (await isFolder(folder)) packages.push({ label, load: async () => load(await entryIn(folder), folder) });
    }
    return packages;
  }
  const lines = (await readInput(path)).toString().split("\n");
  return lines.flatMap((line, at) =>
    line.trim() === "" ? [] : { label: `line ${at + 1}`, load: async () => load(parseJson(line, path), dirname(path)) },
  );
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

function parseJson(text: string, name: string): object {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new TwokeyError("invalid_input", `${name}: is not JSON (${messageOf(cause)})`);
  }
}

async function entryIn(folder: string): Promise<object> {
  const names = await readdir(folder);
  const [artifact, ...others] = names.filter((name) => /^artifact(\.|$)/.test(name));
  if (artifact === undefined || others.length > 0) {
    throw new TwokeyError("invalid_input", "must hold one archive or folder named artifact, such as artifact.tgz");
  }
  const [, name, version] = /^(.+?)(?:@([^@]+))?$/s.exec(basename(folder)) ?? [];
  const requestFile = join(folder, "request.json");
  return {
    subject: { name, version },
    artifact,
    reports: ["reports"],
    serverJson: names.find((each) => each === "server.json"),
    ...(names.includes("request.json") && parseJson((await readInput(requestFile)).toString(), requestFile)),
  };
}

async function load(entry: object, base: string): Promise<Loaded> {
  const { artifact, reports, serverJson, published, ...request } = parseInput(entrySchema, entry);
  const fileOf = async (path: string): Promise<File> =>
    new File([await readInput(resolve(base, path))], basename(path));
  const tree = resolve(base, artifact);
  const read = await readReports(reports.map((path) => resolve(base, path)));
  return {
    request,
    files: {
      artifact: [(await isFolder(tree)) ? await pack(tree) : await fileOf(artifact)],
      report: read.map(({ content, name = "" }) => new File([content], basename(name))),
      published: await Promise.all(published.map(fileOf)),
      serverJson: serverJson === undefined ? [] : [await fileOf(serverJson)],
    },
  };
}

/** Without times or owners, so that the same files give the same bytes, and so the same key. */
async function pack(cwd: string): Promise<File> {
  try {
    const filter = (path: string): boolean => basename(path) !== ".git";
    // Only the synchronous packer meets hard links in a fixed order.
    const archive = create({ cwd, gzip: true, portable: true, noMtime: true, strict: true, sync: true, filter }, ["."]);
    return new File([await archive.concat()], "artifact.tgz");
  } catch (cause) {
    throw new TwokeyError("invalid_artifact", `${cwd}: ${causeOf(cause)}`, { cause });
  }
}
