import { createHash } from "node:crypto";
import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import { excerpt, plural } from "./format.js";
import { type Html, toMarkup } from "./html.js";
import { Logo } from "./parts/icons.js";
import { FILTER_SCRIPT } from "./scripts/filter.js";
import { SITE_SCRIPT } from "./scripts/site.js";
import { UPLOAD_SCRIPT } from "./scripts/upload.js";
import { type Setting, SettingContext, useSetting } from "./setting.js";
import { SiteHeader } from "./site/header.js";
import { STYLES } from "./styles/index.js";

const hashOf = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** Lets a page use its own style sheet and scripts, and load nothing. */
export const CONTENT_POLICY = [
  "default-src 'none'",
  `style-src ${hashOf(STYLES)}`,
  `script-src ${hashOf(UPLOAD_SCRIPT)} ${hashOf(FILTER_SCRIPT)} ${hashOf(SITE_SCRIPT)}`,
  "img-src 'self' data:",
  "base-uri 'none'",
].join("; ");

const ICON = `data:image/svg+xml,${encodeURIComponent(String(<Logo />))}`;

export function renderPage(setting: Setting, page: Html): string {
  return `<!doctype html>${toMarkup(<SettingContext.Provider value={setting}>{page}</SettingContext.Provider>)}`;
}

interface DocumentProps {
  readonly title: string;
  readonly script?: string | undefined;
  /** Whether it has an element with the id `findings` to skip to. */
  readonly hasFindings?: boolean | undefined;
  readonly children: Child;
}

export function Document({ title, script, hasFindings, children }: DocumentProps): Html {
  const { mode, saved, framed } = useSetting();
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        {mode === "standalone" && <meta http-equiv="content-security-policy" content={CONTENT_POLICY} />}
        <title>{excerpt(title, 120)} · twokey</title>
        <link rel="icon" href={ICON} />
        <style>{raw(STYLES)}</style>
      </head>
      <body>
        <a class="skip" href="#main">
          Skip to the content
        </a>
        {hasFindings && (
          <a class="skip" href="#findings">
            Skip to the findings
          </a>
        )}
        {mode !== "embedded" && !framed && <SiteHeader />}
        <main id="main">
          {saved !== undefined && (
            <p class="callout green" role="status">
              Saved for {plural(saved, "finding")}.
            </p>
          )}
          {children}
        </main>
        <script type="module">{raw(SITE_SCRIPT)}</script>
        {script !== undefined && <script type="module">{raw(script)}</script>}
      </body>
    </html>
  );
}
