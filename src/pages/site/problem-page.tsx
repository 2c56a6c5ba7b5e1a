import { Document } from "../document.js";
import type { Html } from "../html.js";
import { Link } from "../parts/basics.js";

export function ProblemPage({ title, detail }: { title: string; detail: string }): Html {
  return (
    <Document title={title}>
      <div class="card padded slim">
        <h1>{title}</h1>
        <p id="detail" class="text">
          {detail}
        </p>
        <Link href="/">Go to the runs</Link>
      </div>
    </Document>
  );
}
