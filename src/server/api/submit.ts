import { z } from "zod";
import { demand } from "../access.js";
import { triageRequestSchema } from "../request-schema.js";
import { TEXT_PARTS } from "../work/multipart.js";
import { type Api, endpoint } from "./endpoint.js";
import { FILE, JOB, json, RUN } from "./schemas.js";

const REQUEST = triageRequestSchema.meta({ id: "TriageRequest" });
const file = z.string().meta(FILE);
const FORM = z.object({
  request: REQUEST.optional().describe("The same as a JSON body. The files are added to it."),
  artifact: file.optional().describe("An archive. For one of several sources, name the part artifact:SOURCE."),
  report: z.array(file).optional(),
  published: z.array(file).optional(),
  serverJson: file.optional().describe("The caller's own MCP registry record. Its packages are chosen."),
  ...Object.fromEntries(TEXT_PARTS.map((name) => [name, z.string().optional()])),
  install: z.array(z.string()).optional().describe("Selectors, one a part or one a line."),
  perInstall: z.enum(["true", "false"]).optional(),
});
const HEADERS = z.object({
  Prefer: z.string().optional().describe("respond-async asks for a job."),
  "Idempotency-Key": z.string().min(1).max(255).optional().describe("The same key and token give the same run."),
});

export function addSubmitRoutes(api: Api): void {
  endpoint(
    api,
    {
      method: "post",
      path: "/v1/triage",
      operationId: "triage",
      summary: "Triage reports against an artifact, and store the run",
      scopes: ["submit"],
      request: {
        headers: HEADERS,
        body: {
          required: true,
          content: { "application/json": { schema: REQUEST }, "multipart/form-data": { schema: FORM } },
        },
      },
      responses: { 201: json("The stored run.", RUN), 202: json("The job, which is on disk by now.", JOB) },
    },
    async ({ service, c, caller }) => {
      const submitter = demand(caller, "submit");
      if (/(^|,)\s*respond-async\s*(,|;|$)/i.test(c.req.header("prefer") ?? "")) {
        const job = await service.enqueue(c.req.raw, submitter);
        return c.json(job, 202, { location: `/v1/jobs/${job.id}`, "preference-applied": "respond-async" });
      }
      const { id, replayed, json: body } = await service.submit(c.req.raw, submitter);
      const headers = { "content-type": "application/json", location: `/v1/triage/${id}` };
      return new Response(body, { status: 201, headers: { ...headers, "idempotent-replayed": String(replayed) } });
    },
  );
}
