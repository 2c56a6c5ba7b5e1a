import { ROOT } from "../../artifact/paths.js";
import type { Source, TriageResult } from "../../domain/result.js";
import { applyFilter } from "../findings/filter.js";
import { number } from "../format.js";
import type { Html } from "../html.js";
import { Bar } from "../parts/bar.js";
import { Empty, Section } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { useRunId, useRunUrl } from "../setting.js";
import type { Manifests } from "../views.js";
import { SOURCE_LISTS, SourceItem } from "./source-lists.js";
import { indexTree, type TreeNode } from "./tree.js";
import { FolderContents, installShares } from "./tree-view.js";

/** A served tree of at most this many files opens all the way in place. */
const SMALL_TREE = 300;

export function findNode(
  result: TriageResult,
  manifests: Manifests,
  source: string,
  path: string,
): TreeNode | undefined {
  const files = Object.hasOwn(manifests, source) ? manifests[source]?.files : undefined;
  return files && indexTree(files, applyFilter(result.findings, { source }))(path);
}

export function FilesSection({ result, manifests }: { result: TriageResult; manifests: Manifests }): Html {
  return (
    <Section
      id="files"
      title="Files"
      lead={`What ${(result.installs?.length ?? 0) > 1 ? "the installs of the overall verdict deliver or run, whichever verdict is shown above" : "an install delivers or runs"}. Open a file for the line that decided it.`}
    >
      {result.sources.map((source) => (
        <div class="columns files">
          <TreeCard
            source={source}
            root={findNode(result, manifests, source.name, ROOT)}
            named={result.sources.length > 1}
          />
          <div class="stack">
            {[...SOURCE_LISTS.keys()].map((list) => (
              <ListCard source={source} list={list} />
            ))}
          </div>
        </div>
      ))}
    </Section>
  );
}

function TreeCard({ source, root, named }: { source: Source; root: TreeNode | undefined; named: boolean }): Html {
  const files = root?.files ?? source.files;
  const { installed, outside, unknown } = files;
  const whole = useRunId() === undefined || installed + outside + unknown <= SMALL_TREE;
  return (
    <div class="card">
      <div class="padded">
        {named && <h3 class="name">{source.name}</h3>}
        <InstallSplit files={files} />
      </div>
      {root?.children.length ? (
        <FolderContents node={root} source={source.name} depth={whole ? Number.POSITIVE_INFINITY : 1} limit={18} />
      ) : (
        <Empty>The artifact has no files.</Empty>
      )}
    </div>
  );
}

export function InstallSplit({ files }: { files: Source["files"] }): Html {
  const shares = installShares(files);
  return (
    <>
      <Bar shares={shares} />
      <p class="meta">
        {shares.map(({ label, count }) => (
          <span>
            <span class={`dot ${label.tone}`} />
            <b>{number(count)}</b> {label.text.toLowerCase()}
          </span>
        ))}
      </p>
    </>
  );
}

function ListCard({ source, list }: { source: Source; list: string }): Html | null {
  const kind = SOURCE_LISTS.get(list);
  const items = kind?.items(source) ?? [];
  if (kind === undefined || (items.length === 0 && list !== "targets")) return null;
  const { installs = [], routes = [], targets = [] } = source.settings;
  const narrowing = [...installs, ...routes, ...targets];
  return (
    <div class="card padded">
      <h3>
        {kind.title} <span class="tally">{number(items.length)}</span>
      </h3>
      {items.length === 0 && <p class="muted">With no target, no file can be proven to be outside.</p>}
      {list === "published-only" && <p class="muted">The source lacks these, so a scan of it did not read them.</p>}
      {list === "targets" && narrowing.length > 0 && (
        <p class="muted">
          Narrowed to <code>{narrowing.join(", ")}</code>.
        </p>
      )}
      <ShortList
        items={items}
        limit={list === "left-out" ? 3 : 5}
        noun={kind.noun}
        class="lines"
        all={useRunUrl(`/lists/${list}`, { source: source.name })}
        each={(item) => <SourceItem item={item} />}
      />
    </div>
  );
}
