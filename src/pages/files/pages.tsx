import { ancestorsOf, nameOf, ROOT } from "../../artifact/paths.js";
import type { Source } from "../../domain/result.js";
import { plural } from "../format.js";
import type { Html } from "../html.js";
import { Paged } from "../parts/pager.js";
import { RunPage } from "../parts/run-page.js";
import { List } from "../parts/short-list.js";
import { useViewUrl } from "../setting.js";
import type { RunName } from "../views.js";
import { InstallSplit } from "./files-section.js";
import { SourceItem, type SourceList } from "./source-lists.js";
import { entriesOf, type TreeNode } from "./tree.js";
import { Entry } from "./tree-view.js";

const PAGE_SIZE = 200;

export function FolderPage({
  run,
  source,
  node,
  page,
}: {
  run: RunName;
  source: string;
  node: TreeNode;
  page: number;
}): Html {
  const { path, findings } = node;
  const viewUrl = useViewUrl();
  const aside = findings > 0 && (
    <a class="button" href={viewUrl(run.id, "/findings", { source, folder: path })}>
      See {plural(findings, "finding")}
    </a>
  );
  return (
    <RunPage run={run} title="Files" aside={aside}>
      <div class="card">
        <div class="padded">
          <nav aria-label="Folders">
            {ancestorsOf(path)
              .reverse()
              .map((folder) => (
                <>
                  <a href={viewUrl(run.id, "/files", { source, path: folder })}>
                    <code>{folder === ROOT ? source : nameOf(folder)}</code>
                  </a>
                  {" / "}
                </>
              ))}
            <code>{path === ROOT ? source : nameOf(path)}</code>
          </nav>
          <InstallSplit files={node.files} />
        </div>
        <Paged
          items={node.file ? [node] : entriesOf(node)}
          page={page}
          size={PAGE_SIZE}
          show={(nodes) => (
            <List items={nodes} class="tree" each={(each) => <Entry node={each} source={source} depth={0} />} />
          )}
        />
      </div>
    </RunPage>
  );
}

export function SourceListPage({
  run,
  source,
  list,
  page,
}: {
  run: RunName;
  source: Source;
  list: SourceList;
  page: number;
}): Html {
  return (
    <RunPage run={run} title={list.title}>
      <div class="card">
        <Paged
          items={list.items(source)}
          page={page}
          size={PAGE_SIZE}
          show={(items) => <List items={items} class="lines padded" each={(item) => <SourceItem item={item} />} />}
        />
      </div>
    </RunPage>
  );
}
