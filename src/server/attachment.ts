/** Bytes that a browser must save and never show. The name keeps only what means nothing in a header or a path. */
export function attachment(body: string | Uint8Array | ReadableStream, mediaType: string, name: string): Response {
  const filename =
    name
      .replace(/[^\w.-]+/g, "-")
      .slice(-120)
      .replace(/^[.-]+/, "") || "download";
  const headers = { "content-type": mediaType, "content-disposition": `attachment; filename="${filename}"` };
  return new Response(body, { headers });
}
