import { z } from "zod";
import type { Scanner } from "../../domain/result.js";
import { plural } from "../format.js";
import type { Html } from "../html.js";
import { Fact, Fold } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { type Column, Table } from "../parts/table.js";

// A part of another shape is left out here, and still shows in the scanner's own report.
const lenient = <T,>(schema: z.ZodType<T>): z.ZodType<T | undefined> => schema.optional().catch(undefined);
const word = lenient(z.union([z.string(), z.number().transform(String)]));
const words = z.array(z.string()).catch([]);

const termSchema = z.object({
  label: word,
  term: word,
  ruleId: word,
  level: word,
  severity: word,
  appliedPenalty: word,
});
const scoreSchema = z
  .object({ grade: word, threatScore: word, vector: lenient(z.array(termSchema)), gatesFired: words })
  .catch({ grade: undefined, threatScore: undefined, vector: undefined, gatesFired: [] });

const VECTOR_COLUMNS: Column<z.infer<typeof termSchema>>[] = [
  { name: "Term", cell: ({ label, term, ruleId }) => <bdi>{label ?? term ?? ruleId}</bdi> },
  { name: "Level", cell: ({ level, severity }) => <bdi>{level ?? severity}</bdi> },
  { name: "Penalty", numeric: true, cell: ({ appliedPenalty }) => appliedPenalty },
];

const flowSchema = z.object({
  severity: word,
  description: word,
  untrustedInput: words,
  sensitiveSource: words,
  externalSink: words,
});
const capabilitySchema = lenient(z.object({ level: word, reasons: words }));
const detailsSchema = z.object({
  capability: capabilitySchema,
  capabilityProfile: capabilitySchema,
  capabilities: lenient(z.array(z.object({ tool: z.string(), tags: words }))),
  toxicFlows: lenient(z.array(flowSchema)),
});
type Details = z.infer<typeof detailsSchema>;

/** mcptrustchecker's account of its score, and of what the server's tools can do. */
export function TrustDetails({ scanner, name }: { scanner: Scanner; name: string }): Html {
  const { caveats, score, details, scoreValue } = scanner;
  const { grade, threatScore, vector = [], gatesFired } = scoreSchema.parse(score);
  const parts = detailsSchema.parse(details ?? {});
  const flows = parts.toxicFlows ?? [];
  return (
    <div class="card">
      <div class="card-head">
        <h3>
          <bdi>{name}</bdi> <span class="muted">in its own words</span>
        </h3>
        <span class="chips">
          {scoreValue !== undefined && <span class="tag">Score {scoreValue}</span>}
          {grade && <span class="tag">Grade {grade}</span>}
          {threatScore && <span class="tag">Threat score {threatScore}</span>}
        </span>
      </div>
      <dl class="padded aspects">
        <Fact name="Score vector">
          {vector.length > 0 && <Table rows={vector} columns={VECTOR_COLUMNS} />}
          <OwnScore score={score} />
        </Fact>
        {gatesFired.length > 0 && (
          <Fact name="Gates fired">
            <Points noun="gate" points={gatesFired} />
          </Fact>
        )}
        <Capabilities {...parts} />
        {flows.length > 0 && (
          <Fact name="Flows">
            <ShortList items={flows} limit={3} noun="flow" class="lines" each={(flow) => <Flow {...flow} />} />
          </Fact>
        )}
        {caveats.length > 0 && (
          <Fact name="Caveats">
            <Points noun="caveat" points={caveats} />
          </Fact>
        )}
      </dl>
    </div>
  );
}

/** Any other scanner's caveats and own score. */
export function OwnWords({ scanner: { caveats, score }, name }: { scanner: Scanner; name: string }): Html {
  return (
    <Fact name={name}>
      {caveats.length > 0 && <Points noun="caveat" points={caveats} />}
      <OwnScore score={score} />
    </Fact>
  );
}

function OwnScore({ score }: { score: unknown }): Html | null {
  if (score === undefined) return null;
  return (
    <Fold title="Its own score, verbatim">
      <pre>{JSON.stringify(score, null, 2)}</pre>
    </Fold>
  );
}

function Points({ noun, points }: { noun: string; points: readonly string[] }): Html {
  return <ShortList items={points} limit={3} noun={noun} class="lines" each={(point) => <bdi>{point}</bdi>} />;
}

function Capabilities({ capabilityProfile, capability = capabilityProfile, capabilities = [] }: Details): Html | null {
  if (capability === undefined && capabilities.length === 0) return null;
  const toolsByTag = new Map<string, string[]>();
  for (const { tool, tags } of capabilities) {
    for (const tag of tags) toolsByTag.get(tag)?.push(tool) ?? toolsByTag.set(tag, [tool]);
  }
  return (
    <Fact name="Capabilities">
      {capability && (
        <p>
          <b>Level {capability.level}</b>
          {capability.reasons.length > 0 && <bdi>: {capability.reasons.join("; ")}.</bdi>}
        </p>
      )}
      {[...toolsByTag].map(([tag, tools]) => (
        <Fold title={`${tag}: ${tools.length} of ${plural(capabilities.length, "tool")}`}>
          <p>
            <code>{tools.join(", ")}</code>
          </p>
        </Fold>
      ))}
    </Fact>
  );
}

function Flow({
  severity,
  description,
  untrustedInput,
  sensitiveSource,
  externalSink,
}: z.infer<typeof flowSchema>): Html {
  const stages = Object.entries({
    "Untrusted input": untrustedInput,
    "Sensitive source": sensitiveSource,
    "External sink": externalSink,
  }).filter(([, tools]) => tools.length > 0);
  return (
    <>
      <p>
        {severity && <span class="tag">{severity}</span>} <bdi>{description}</bdi>
      </p>
      <div class="flow">
        {stages.map(([stage, tools]) => (
          <div class="key">
            <p class="key-name">{stage}</p>
            <ShortList items={tools} limit={3} noun="tool" class="lines" each={(tool) => <code>{tool}</code>} />
          </div>
        ))}
      </div>
    </>
  );
}
