import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { create } from "tar";
import { z } from "zod";
import { decodeText } from "../artifact/text.js";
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

const isArtifact = (name: string): boolean => /^artifact(\.|$)/.test(name);
const ARCHIVE = /\.(tgz|tar|gz|zip|whl|crate|mcpb)$/i;

export async function findPackages(path: string): Promise<Package[]> {
  if (!(await isFolder(path))) return listed(path);
  const isOne = (await readdir(path)).some(isArtifact) && (await isFolder(join(path, "reports")));
  return isOne ? [packageAt(path, basename(resolve(path)))] : packagesIn(path);
}

async function packagesIn(parent: string, scope = ""): Promise<Package[]> {
  const packages: Package[] = [];
  for (const name of (await readdir(parent)).filter((each) => !each.startsWith(".")).sort()) {
    const [path, label] = [join(parent, name), scope + name];
    if (await isFolder(path)) {
      // As in node_modules, a scope's packages are in its folder.
      const isScope = /^@[^@]+$/.test(label) && !scope && !(await readdir(path)).some(isArtifact);
      packages.push(...(isScope ? await packagesIn(path, `${name}/`) : [packageAt(path, label)]));
    } else if (ARCHIVE.test(name)) {
      const message = "an archive needs a folder of its own, such as NAME@VERSION/artifact.tgz beside reports/";
      packages.push({ label, load: () => Promise.reject(new TwokeyError("invalid_input", message)) });
    }
  }
  return packages;
}

function packageAt(folder: string, label: string): Package {
  return { label, load: async () => load(await entryIn(folder, label), folder) };
}

/** One JSON value, which may be an array, or a line of JSON for each package. */
async function listed(path: string): Promise<Package[]> {
  const text = decodeText(await readInput(path));
  const base = dirname(path);
  const lines = text.split("\n").flatMap((line, at) => (line.trim() === "" ? [] : { line, label: `line ${at + 1}` }));
  const whole = jsonIn(text);
  if (Array.isArray(whole) || (whole !== undefined && lines.length > 1))
    return [whole].flat().map((entry, at) => ({ label: `package ${at + 1}`, load: () => load(entry, base) }));
  if (lines.length > 1 && !lines.some(({ line }) => line.startsWith("{") && jsonIn(line))) {
    throw new TwokeyError("invalid_input", `${path}: is neither a JSON array nor a line of JSON for each package`);
  }
  return lines.map(({ line, label }) => ({ label, load: async () => load(parseJson(line, path), base) }));
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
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

async function entryIn(folder: string, label: string): Promise<object> {
  const names = await readdir(folder);
  const [artifact, ...others] = names.filter(isArtifact);
  if (artifact === undefined || others.length > 0) {
    throw new TwokeyError("invalid_input", "must hold one archive or folder named artifact, such as artifact.tgz");
  }
  const [, name, version] = /^(.+?)(?:@([^@]+))?$/s.exec(label) ?? [];
  const requestFile = join(folder, "request.json");
  const request: { subject?: object } = names.includes("request.json")
    ? { ...parseJson(decodeText(await readInput(requestFile)), requestFile) }
    : {};
  return {
    artifact,
    reports: ["reports"],
    serverJson: names.find((each) => each === "server.json"),
    ...request,
    // A run without its version would become the current one.
    subject: { name, version, ...request.subject },
  };
}

async function load(entry: unknown, base: string): Promise<Loaded> {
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
