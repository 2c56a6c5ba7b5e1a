import { nameOf } from "../../artifact/paths.js";
import { installStatusSchema } from "../../domain/manifest.js";
import type { Source } from "../../domain/result.js";
import { EvidenceList } from "../findings/keys.js";
import { number, plural } from "../format.js";
import type { Html } from "../html.js";
import { INSTALL_LABELS } from "../labels.js";
import { Bar, type Share } from "../parts/bar.js";
import { Chip, Link } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { useRunUrl } from "../setting.js";
import { entriesOf, type TreeNode } from "./tree.js";

export function installShares(files: Source["files"]): Share[] {
  return installStatusSchema.options.map((status) => ({ label: INSTALL_LABELS[status], count: files[status] }));
}

interface NodeProps {
  readonly node: TreeNode;
  readonly source: string;
  /** How many levels of folders open in place. Deeper ones link to their own page. */
  readonly depth: number;
}

export function FolderContents({ node, source, depth, limit }: NodeProps & { limit: number }): Html {
  return (
    <ShortList
      items={entriesOf(node)}
      limit={limit}
      noun="item"
      class="tree"
      all={useRunUrl("/files", { source, path: node.path })}
      each={(child) => <Entry node={child} source={source} depth={depth} />}
    />
  );
}

export function Entry({ node, source, depth }: NodeProps): Html {
  const { path, file } = node;
  if (!file && depth === 0) {
    return (
      <Link href={useRunUrl("/files", { source, path })} class="entry deeper">
        <EntryLine node={node} />
      </Link>
    );
  }
  return (
    <details>
      <summary class="entry">
        <EntryLine node={node} />
      </summary>
      <div class="branch">
        {file ? (
          <FileFacts node={node} source={source} />
        ) : (
          <FolderContents node={node} source={source} depth={depth - 1} limit={12} />
        )}
      </div>
    </details>
  );
}

function EntryLine({ node: { path, file, files, findings, left } }: { node: TreeNode }): Html {
  const shares = installShares(files).filter(({ count }) => count > 0);
  const [only] = shares;
  return (
    <>
      <code class="row-main">{file ? nameOf(path) : <b>{nameOf(path)}/</b>}</code>
      {findings > 0 && (
        <span class="amount">
          {plural(findings, "finding")}, {left > 0 ? <b>{number(left)} left</b> : <span>none left</span>}
        </span>
      )}
      <span class="state">
        {only && shares.length === 1 ? <Chip label={only.label} /> : <Bar shares={shares} small />}
      </span>
    </>
  );
}

function FileFacts({ node: { path, file, findings }, source }: { node: TreeNode; source: string }): Html {
  const href = useRunUrl("/findings", { source, folder: path });
  return (
    <div class="file-facts">
      <EvidenceList evidence={file?.evidence ?? []} />
      {href !== undefined && findings > 0 && <Link href={href}>See {plural(findings, "finding")}</Link>}
    </div>
  );
}
