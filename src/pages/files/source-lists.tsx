import type { LeftOut, Target } from "../../domain/manifest.js";
import type { Source } from "../../domain/result.js";
import type { Html } from "../html.js";
import { Chip } from "../parts/basics.js";

export interface SourceList {
  readonly title: string;
  readonly noun: string;
  readonly items: (source: Source) => readonly (Target | LeftOut | string)[];
}

/** By the name that the address uses. */
export const SOURCE_LISTS = new Map<string, SourceList>([
  ["published-only", { title: "Only in the published archive", noun: "file", items: (source) => source.publishedOnly }],
  ["targets", { title: "Targets counted", noun: "target", items: (source) => source.targets }],
  ["left-out", { title: "Packages left out", noun: "package", items: (source) => source.leftOut }],
]);

export function SourceItem({ item }: { item: Target | LeftOut | string }): Html {
  if (typeof item === "string") return <code>{item}</code>;
  return (
    <div class="target">
      <span class="route">{item.route}</span>
      <div>
        {item.root === "." ? "the root" : <code>{item.root}</code>} {item.name && <bdi class="muted">{item.name}</bdi>}
        {"why" in item && (
          <p class="muted">
            {item.byCaller && <Chip label={{ text: "Narrowed", tone: "amber" }} />} <bdi>{item.why}</bdi>
          </p>
        )}
      </div>
    </div>
  );
}
