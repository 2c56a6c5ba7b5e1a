export const UPLOAD_LABELS = {
  report: "Scanners' reports",
  artifact: "Archive of the artifact",
  name: "Name",
  version: "Version",
  scanRoot: "Scan root",
  install: "Installs that count",
  repository: "Repository",
  commit: "Commit",
  purl: "Package URL",
  serverJson: "Your registry's server.json",
  published: "Published archives",
  policy: "Policy",
  provenance: "Provenance",
  format: "Format of the reports",
} as const;

const LABELS = new Map<string, string>([
  ...Object.entries(UPLOAD_LABELS),
  ["installs", UPLOAD_LABELS.install],
  ["note", "Your note"],
]);

/** A message that was written for the API or the command line, with the forms' labels for its fields and flags. */
export function inFormWords(message: string): string {
  const fieldOf = (flag: string): string => flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  return message
    .replace(/(^|; )(?:subject\.)?(\w+)(?:\.\d+)?: /g, (all, start, field) =>
      LABELS.has(field) ? `${start}${LABELS.get(field)}: ` : all,
    )
    .replace(/ \(--[a-z-]+\)/g, "")
    .replace(/(?<=^|\s)--([a-z-]+)/g, (all, flag) =>
      LABELS.has(fieldOf(flag)) ? `“${LABELS.get(fieldOf(flag))}”` : all,
    )
    .replace(/Too big: expected string to have <=(\d+)/g, "takes at most $1")
    .replace(/is missing\. Upload it in a part.*/, "choose a file.");
}
