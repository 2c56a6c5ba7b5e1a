export const DOWNLOAD_FORMATS = ["json", "text", "sarif", "github-sarif", "markdown", "csv", "html"] as const;
export type DownloadFormat = (typeof DOWNLOAD_FORMATS)[number];

export interface Download {
  readonly mediaType: string;
  readonly extension: string;
  readonly bytes: Uint8Array;
}
