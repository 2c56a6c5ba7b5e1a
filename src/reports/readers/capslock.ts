import { caveatIf } from "../caveats.js";
import { type Fields, fields, isFields, items, keyword, optionalRecords, text, titled } from "../fields.js";
import type { Draft, Reader } from "../reader.js";

export const capslock: Reader = {
  format: "capslock",
  recognises: (document) => "capabilityInfo" in fields(document) || "packageInfo" in fields(document),
  allows: (document) => isFields(document) && Object.keys(document).every((key) => key === "moduleInfo"),
  read(document) {
    const report = fields(document);
    const findings = optionalRecords(report.capabilityInfo, "capabilityInfo").map(readFinding);
    const packages = items(report.packageInfo);
    const ignored = packages.reduce<number>((sum, entry) => sum + items(fields(entry).ignoredFiles).length, 0);
    const unanalysed = findings.filter(({ ruleId }) => ruleId === "UNANALYZED").length;
    const readNothing = findings.length === 0 && packages.length === 0;
    return [
      {
        // Nearly every Go program has both of these gaps, and neither is a failure.
        status: readNothing ? "not_applicable" : "complete",
        caveats: [
          ...caveatIf(unanalysed, "call path", "could not be analysed."),
          ...caveatIf(ignored, "file", "went unread because of build constraints."),
        ],
        findings,
      },
    ];
  },
};

function readFinding(record: Fields): Draft {
  const ruleId = text(record.capabilityName) ?? text(record.capability)?.replace(/^CAPABILITY_/, "");
  const importPath = text(record.packageDir);
  const steps = items(record.path).map(fields);
  // Older versions give a step only its name: `(*example.com/a/b.Type).Method`.
  const via = steps.flatMap((step) => text(step.package) ?? packageOf(text(step.name) ?? "") ?? []);
  const manner = keyword(record.capabilityType)?.replace("capability_type_", "");
  const [first, last] = [text(steps[0]?.name), text(steps.at(-1)?.name)];
  return {
    ruleId,
    rawSeverity: undefined,
    message: titled(
      `Has the ${manner ? `${manner} ` : ""}capability ${ruleId}`,
      first === last ? first : `${first} reaches ${last}`,
    ),
    path: importPath,
    locations: importPath === undefined ? [] : [{ kind: "go-package", path: importPath, via: [...new Set(via)] }],
    record,
  };
}

function packageOf(functionName: string): string | undefined {
  const name = functionName.replace(/^\(\*?/, "").split(/[)[]/, 1)[0] ?? "";
  return text(name.slice(0, Math.max(0, name.lastIndexOf("."))));
}
