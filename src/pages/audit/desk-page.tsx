import type { Child } from "hono/jsx";
import { Document } from "../document.js";
import type { Html } from "../html.js";
import { useSetting } from "../setting.js";

const PARTS = { "/audit": "Decisions", "/audit/samples": "Samples", "/audit/remarks": "People's acts" } as const;

/** A page of the auditor's desk. */
export function DeskPage({
  part,
  title,
  children,
}: {
  part: keyof typeof PARTS;
  title: string;
  children: Child;
}): Html {
  return (
    <Document title={title}>
      <h1>{title}</h1>
      {useSetting().viewer && (
        <nav class="tabs" aria-label="The auditor's desk">
          {Object.entries(PARTS).map(([href, text]) => (
            <a href={href} aria-current={href === part ? "true" : undefined}>
              {text}
            </a>
          ))}
        </nav>
      )}
      {children}
    </Document>
  );
}
