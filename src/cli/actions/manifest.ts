import { isWithin, joinPath, ROOT } from "../../artifact/paths.js";
import { TwokeyError } from "../../domain/errors.js";
import type { ManifestFile, RouteName } from "../../domain/manifest.js";
import { explanationText, manifestText } from "../../export/manifest-text.js";
import { toSafeJson } from "../../export/plain-text.js";
import { maskNames } from "../../redact/names.js";
import { isolated } from "../isolated.js";
import type { InstallFlags } from "../options.js";
import { readChoice } from "../read-choice.js";
import type { WorkFlags } from "../service-options.js";

export interface ManifestFlags extends InstallFlags, Partial<WorkFlags> {
  readonly explain?: string[];
  readonly format: "text" | "json";
}

export async function printManifest(path: string, flags: ManifestFlags): Promise<void> {
  const { route, target: targets, published, policy, explain, format } = flags;
  // The names are checked with the rest of the input.
  const routes = route as RouteName[] | undefined;
  const installs = await readChoice(flags);
  const whole = await isolated(flags, "manifestLocal", { path, installs, routes, targets, published, policy });
  const manifest = explain ? { ...whole, files: explain.flatMap((name) => filesAt(whole.files, name, path)) } : whole;
  if (format === "json") process.stdout.write(toSafeJson(manifest));
  else process.stdout.write(explain ? explanationText(manifest) : manifestText(manifest));
}

function filesAt(files: readonly ManifestFile[], name: string, artifact: string): ManifestFile[] {
  const place = joinPath(ROOT, maskNames(name.replaceAll("\\", "/")));
  const found = place === undefined ? [] : files.filter(({ path }) => isWithin(place, path));
  if (found.length > 0) return found;
  const hint = "Give a path relative to the artifact's root";
  throw new TwokeyError("invalid_input", `${artifact}: holds no file or folder ${JSON.stringify(name)}. ${hint}`);
}
