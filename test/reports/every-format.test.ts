import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { TwokeyError } from "../../src/domain/errors.js";
import { maskedReportText, readReport } from "../../src/reports/read-report.js";
import { READERS } from "../../src/reports/readers/index.js";
import { asText, build, githubToken, read, STREAMS } from "./samples.js";

const UNRATED = ["govulncheck", "capslock", "gitleaks", "trufflehog", "detect-secrets"];
const utf16 = (text) => Buffer.from(text, "utf16le");
const SAVED_AS = {
  "a byte-order mark": (text) => Buffer.from(`\ufeff${text}`),
  "a byte-order mark in a string": (text) => `\ufeff${text}`,
  "UTF-16 with CRLF, as PowerShell writes": (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "UTF-16 without a mark": utf16,
  "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  gzip: (text) => gzipSync(text),
  "gzipped UTF-16": (text) => gzipSync(utf16(`\ufeff${text}`)),
  "a log before it": (text) =>
    `[main]\tINFO\trunning {0}\n[1/2] rules\n{"level":"info","msg":"go"}\n50%\r\x1b[2K${text}`,
  "a log after it": (text) => `${text}Scan finished in 2 s [ok]\n`,
};

it("lists every reader once, and has a sample for each", () => {
  const files = readdirSync(new URL("../../src/reports/readers", import.meta.url)).filter(
    (name) => name !== "index.ts",
  );
  const formats = READERS.map(({ format }) => format).sort();
  expect(files.map((name) => name.replace(".ts", "")).sort()).toEqual(formats);
  expect(Object.keys(build).sort()).toEqual(formats);
});

describe.each(Object.keys(build))("%s", (format) => {
  const text = asText(format, build[format]({ note: "größe 名前 🙂" }, {}));
  const clean = read(text);

  it("is told by its content, and keeps both of two equal findings", () => {
    const severity = UNRATED.includes(format) ? "unknown" : "high";
    expect(clean).toMatchObject([{ scanner: { format, status: "complete" } }]);
    expect(clean[0].findings).toMatchObject([
      { ruleId: "R1", severity },
      { ruleId: "R1", severity },
    ]);
    expect(JSON.stringify(clean[0].findings[0].record)).toContain("größe 名前 🙂");
  });

  it.each(Object.keys(SAVED_AS))("reads the same with %s", (form) => {
    expect(readReport({ content: SAVED_AS[form](text), name: "scan.json" })).toEqual(clean);
  });

  it("reads the same with numbers as strings and severities in another case", () => {
    const respelled = text
      .replace(/": (\d+)(,?)$/gm, '": "$1"$2')
      .replace(/"(high|error)"/gi, (word) => word.toUpperCase().replace(/.(?=")/, (last) => last.toLowerCase()));
    const essence = (scans) =>
      scans[0].findings.map(({ severity, line, locations }) => ({ severity, line, locations }));
    expect(essence(read(respelled))).toEqual(essence(clean));
  });

  it("is an error wherever it is cut", () => {
    for (let end = 1; end < text.trimEnd().length; end++) {
      // A stream has no end marker, so a cut between two of its messages cannot be seen.
      if (STREAMS.includes(format) && /\n\}\n?$/.test(text.slice(0, end))) continue;
      expect(() => read(text.slice(0, end))).toThrow(/^scan\.json: is truncated/);
    }
  });

  it("is an error when its first lines are lost", () => {
    const lines = text.split("\n");
    for (const lost of [1, 2, 5]) expect(() => read(lines.slice(lost).join("\n"))).toThrow(TwokeyError);
  });

  it("is refused under another format's name", () => {
    const other = format === "bandit" ? "semgrep" : "bandit";
    expect(() => read(text, other)).toThrow(`scan.json: is not in the format ${other}; it looks like ${format}`);
  });

  it("masks a token in a field that no reader knows, and changes nothing else", () => {
    const leaking = asText(format, build[format]({ note: { deep: [`saw ${githubToken}`] } }));
    const [scan] = read(leaking);
    expect(JSON.stringify(scan)).not.toContain(githubToken);
    expect(scan.findings[0].tokenProvider).toBe("GitHub");
    expect(maskedReportText(leaking)).toBe(leaking.replace(githubToken, "[masked]"));
  });
});
