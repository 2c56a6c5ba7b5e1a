import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, it } from "vitest";
import { EXPORTS } from "../../../src/export/formats.js";
import { triage } from "../../../src/index.js";
import { maskedReportText } from "../../../src/reports/read-report.js";
import { sarifFaults } from "../../export/sarif-schema.js";
import { randomText } from "../../reports/samples.js";
import { writeTree } from "../../support/trees.js";

const tools = join(process.env.TWOKEY_TOOLS ?? join(homedir(), ".cache/twokey-tools"), "scanners");
const secret = randomText("scanned", 40);
const flawed = `import os\n\napi_token = "${secret}"\n\n\ndef run(command):\n    os.system(f"run {command}")\n    return eval(command)\n`;
const artifact = realpathSync(
  writeTree({
    "package.json": '{"name":"app","version":"1.0.0","license":"MIT","files":["lib"]}',
    "README.md": "# app\n",
    "lib/run.py": flawed,
    "examples/run.py": flawed,
  }),
);
const rules = join(
  writeTree({
    "rules.yml": JSON.stringify({
      rules: [
        {
          id: "hardcoded-token",
          languages: ["python"],
          severity: "ERROR",
          message: "Found $VALUE",
          pattern: "api_token = $VALUE",
        },
      ],
    }),
  }),
  "rules.yml",
);

const PROGRAMS = { "cisco-skill-scanner": ["cisco-ai-skill-scanner", "skill-scanner"] };
const semgrep = ["scan", "--metrics", "off", "--disable-version-check", "--no-git-ignore", "--config", rules, "."];
const classifier = {
  id: "eager",
  classify: async (questions) => questions.map(({ id }) => ({ id, reason: "documentation_or_example" })),
};

function scan(scanner, args) {
  const [venv, program] = PROGRAMS[scanner] ?? [scanner, scanner];
  const bin = join(tools, venv, "bin");
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH, LITELLM_LOCAL_MODEL_COST_MAP: "True" };
  const { stdout, error } = spawnSync(join(bin, program), args, { cwd: artifact, env, encoding: "utf8" });
  if (error) throw error;
  return stdout;
}

it.each([
  ["bandit", "JSON", ["-r", ".", "-f", "json"], "dismissed"],
  ["semgrep", "JSON", [...semgrep, "--json"], "dismissed"],
  ["semgrep", "SARIF", [...semgrep, "--sarif"], "dismissed"],
  ["agent-audit-kit", "JSON", ["scan", ".", "--format", "json"], "dismissed"],
  ["agent-audit-kit", "SARIF", ["scan", ".", "--format", "sarif"], "dismissed"],
  ["cisco-skill-scanner", "JSON", ["scan-all", artifact, "--recursive", "--lenient", "--format", "json"], "dismissed"],
  ["cisco-skill-scanner", "SARIF", ["scan-all", ".", "--recursive", "--lenient", "--format", "sarif"], "refused"],
])("triages %s's own %s", async (scanner, _, args, inExample) => {
  const content = scan(scanner, args);
  const result = await triage({ artifact, reports: [{ content }], classifier });
  const outcomesIn = (file) => [
    ...new Set(result.findings.filter(({ files }) => `${files}` === file).map(({ outcome }) => outcome)),
  ];

  expect(result.scanners).toMatchObject([{ name: scanner, status: "complete" }]);
  expect(outcomesIn("lib/run.py")).toEqual(["stands"]);
  expect(outcomesIn("examples/run.py")).toEqual([inExample]);
  expect(sarifFaults(JSON.parse(EXPORTS.sarif.render(result)))).toEqual([]);
  expect(JSON.stringify(result) + maskedReportText(content)).not.toContain(secret);
});
