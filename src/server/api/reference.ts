import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { OpenAPIHono } from "@hono/zod-openapi";

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>API reference · twokey</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/reference/swagger-ui.css">
<main id="reference"></main>
<script src="/reference/swagger-ui-bundle.js"></script>
<script src="/reference/start.js"></script>
</html>`;
const START = `SwaggerUIBundle({ url: "/openapi.json", dom_id: "#reference", deepLinking: true, validatorUrl: null });`;
const POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";
const [SCRIPT, STYLE] = ["text/javascript; charset=utf-8", "text/css; charset=utf-8"];

/** Swagger UI, from this server alone. */
export function addReference(app: OpenAPIHono): void {
  app.get("/reference", (c) => c.html(PAGE, 200, { "content-security-policy": POLICY }));
  app.get("/reference/start.js", (c) => c.body(START, 200, { "content-type": SCRIPT }));
  for (const [name, type] of Object.entries({ "swagger-ui-bundle.js": SCRIPT, "swagger-ui.css": STYLE })) {
    let bytes: Buffer | undefined;
    app.get(`/reference/${name}`, async () => {
      bytes ??= await readFile(createRequire(import.meta.url).resolve(`swagger-ui-dist/${name}`));
      return new Response(bytes, { headers: { "content-type": type, "cache-control": "public, max-age=3600" } });
    });
  }
}
