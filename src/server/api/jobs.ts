import { z } from "zod";
import { jobSchema } from "../../store/views.js";
import { type Api, endpoint } from "./endpoint.js";
import { JOB, json, PAGING, pageOf, WHEN } from "./schemas.js";

const QUERY = z.strictObject({
  status: jobSchema.shape.status.optional().describe("Without one, every job that is not done."),
  submittedBy: z.string().optional().describe("A token's name."),
  from: WHEN,
  to: WHEN,
  ...PAGING,
});

export function addJobRoutes(api: Api): void {
  endpoint(
    api,
    {
      method: "get",
      path: "/v1/jobs",
      operationId: "listJobs",
      summary: "List jobs, newest first",
      description: "A token that may only submit sees only its own jobs.",
      scopes: ["read", "submit"],
      query: QUERY,
      responses: { 200: json("A page of jobs.", pageOf(JOB)) },
    },
    async ({ service, c, caller, query }) => c.json(await service.jobs(query, caller)),
  );

  endpoint(
    api,
    {
      method: "get",
      path: "/v1/jobs/{id}",
      operationId: "getJob",
      summary: "Poll a job",
      description: "Once it is done, its run has the same id. A token that may only submit sees only its own jobs.",
      scopes: ["read", "submit"],
      responses: { 200: json("The job.", JOB) },
    },
    async ({ service, c, caller, param }) => {
      const job = await service.job(param("id"), caller);
      if (job.status === "queued" || job.status === "running") c.header("retry-after", "1");
      return c.json(job);
    },
  );

  endpoint(
    api,
    {
      method: "delete",
      path: "/v1/jobs/{id}",
      operationId: "cancelJob",
      summary: "Cancel a job that is queued or running",
      description: "For its submitter or an admin. The job fails with `cancelled`, and no run is stored.",
      scopes: ["submit"],
      responses: { 200: json("The cancelled job.", JOB) },
    },
    async ({ service, c, caller, param }) => c.json(await service.cancel(param("id"), caller)),
  );
}
