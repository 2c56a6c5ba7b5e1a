export type Query = Readonly<Record<string, string | number | readonly string[] | undefined>>;

export function withQuery(path: string, query: Query = {}): string {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    for (const each of [value ?? []].flat()) if (each !== "") params.append(name, String(each));
  }
  return params.size === 0 ? path : `${path}?${params}`;
}

export function runUrl(runId: string, below = "", query?: Query): string {
  return withQuery(`/triage/${encodeURIComponent(runId)}${below}`, query);
}

export function findingUrl(runId: string, findingId: string, install?: readonly string[], act = ""): string {
  return runUrl(runId, `/findings/${encodeURIComponent(findingId)}${act}`, { install });
}
