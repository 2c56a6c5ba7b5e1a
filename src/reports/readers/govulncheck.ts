import { type Fields, fields, isFields, items, lineNumber, Malformed, records, text, titled } from "../fields.js";
import type { Draft, Reader } from "../reader.js";

const MESSAGES = ["config", "progress", "SBOM", "osv", "finding"];

export const govulncheck: Reader = {
  format: "govulncheck",
  stream: true,
  // `jq -s` gathers the stream into one list.
  recognises: (document) => "protocol_version" in fields(fields([document].flat()[0]).config),
  read(stream) {
    const messages = records(items(stream).flat(), "messages");
    const odd = messages.findIndex((message) => !isMessage(message));
    if (odd >= 0) throw new Malformed(`message ${odd + 1} is not one of govulncheck's`);
    const advisories = new Map(messages.map(({ osv }) => [fields(osv).id, fields(osv)]));
    const findings = messages.flatMap(({ finding }) => (isFields(finding) ? [readFinding(finding, advisories)] : []));
    const stoppedAtOnce = messages.length === 1;
    return [
      {
        version: text(fields(messages[0]?.config).scanner_version),
        status: stoppedAtOnce ? "incomplete" : "complete",
        caveats: stoppedAtOnce ? ["It wrote nothing after its configuration."] : [],
        findings,
      },
    ];
  },
};

/** A later version may add kinds of message, each an object under its one key. */
function isMessage(message: Fields): boolean {
  const values = Object.values(message);
  return values.every(isFields) && (values.length === 1 || MESSAGES.some((kind) => kind in message));
}

/** A trace is one example of many, so where it ends proves nothing and the finding gets no location. */
function readFinding(record: Fields, advisories: ReadonlyMap<unknown, Fields>): Draft {
  const frames = items(record.trace).map(fields);
  const flawed = frames[0] ?? {};
  const position = frames.length > 1 ? fields(frames.at(-1)?.position) : {};
  const advisory = advisories.get(record.osv) ?? {};
  return {
    ruleId: text(record.osv),
    rawSeverity: undefined,
    message: titled(reach(flawed), advisory.summary ?? advisory.details),
    path: text(position.filename),
    line: lineNumber(position.line),
    locations: [],
    about: "dependency",
    record,
  };
}

/** One flaw is reported up to three times, each more precisely. */
function reach(frame: Fields): string {
  const [module, inPackage, called] = [text(frame.module), text(frame.package), text(frame.function)];
  if (called !== undefined) return `Calls ${inPackage ?? module}.${called}`;
  if (inPackage !== undefined) return `Imports ${inPackage}`;
  return ["Requires", module, text(frame.version)].join(" ").trim();
}
