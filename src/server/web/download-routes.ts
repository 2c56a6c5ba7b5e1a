import { Hono } from "hono";
import { titleOf } from "../../pages/views.js";
import type { ReportInfo } from "../../store/views.js";
import { attachment } from "../attachment.js";
import { DOWNLOAD_FORMATS } from "../download.js";
import { notFound } from "../problem.js";
import type { Service } from "../service.js";
import { needs, type WebEnv } from "./context.js";
import { selectorsOf } from "./params.js";

export async function findReport(service: Service, runId: string, index: string): Promise<ReportInfo> {
  const report = (await service.reports(runId)).find((each) => String(each.index) === index);
  if (report === undefined) throw notFound("report");
  return report;
}

/** Files, for whoever is signed in with the cookie, which the API does not take. */
export function downloadRoutes(service: Service): Hono<WebEnv> {
  const read = needs(service, "read");

  return new Hono<WebEnv>()
    .get("/triage/:id/download/:format", read, async (c) => {
      const format = DOWNLOAD_FORMATS.find((each) => each === c.req.param("format"));
      if (format === undefined) throw notFound("format");
      const { id, subject } = await service.summary(c.req.param("id"));
      const view = { kind: "download", format } as const;
      const { bytes, mediaType, extension } = await c.var.service.render(id, view, { installs: selectorsOf(c) });
      return attachment(bytes, mediaType, `${titleOf(subject)}-${id.slice(0, 8)}.${extension}`);
    })
    .get("/triage/:id/reports/:index/:form{masked|raw}", read, async (c) => {
      const { id, form } = c.req.param();
      const { name, index } = await findReport(service, id, c.req.param("index"));
      if (form === "raw")
        return attachment(await service.rawReport(id, index, c.var.caller), "application/octet-stream", name);
      // The masked text is never compressed.
      const { bytes, mediaType } = await c.var.service.render(id, { kind: "maskedReport", index });
      return attachment(bytes, mediaType, `masked-${name.replace(/\.gz$/, "")}`);
    });
}
