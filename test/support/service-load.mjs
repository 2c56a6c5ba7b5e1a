const FOLDERS = ["lib", "lib", "docs", "test", "scripts"];
const SEVERITIES = ["critical", "high", "medium", "low"];
const pathOf = (index) => `${FOLDERS[index % FOLDERS.length]}/part${Math.floor(index / 100)}/file${index}.js`;

/**
 * An npm package inline, and a report with a message of its own for each finding. Under the loopback model two fifths
 * of them stand, two fifths are dismissed and a fifth is refused.
 */
export function loadRequest({ files, findings }) {
  const tree = { "package.json": JSON.stringify({ name: "sample", version: "1.0.0", files: ["lib"] }) };
  for (let index = 1; index < files; index++) tree[pathOf(index)] = `export const value${index} = ${index};\n`;
  const found = Array.from({ length: findings }, (_, index) => ({
    ruleId: `rule-${index % 37}`,
    severity: SEVERITIES[index % SEVERITIES.length],
    message: `A shell command is built from the argument input${index}`,
    path: pathOf((index % (files - 1)) + 1),
    line: 1,
    snippet: `run(input${index});`,
  }));
  const content = JSON.stringify({ scanner: { name: "load-scanner" }, findings: found });
  return { artifact: { files: tree }, reports: [{ content }] };
}
