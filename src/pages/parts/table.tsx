import type { Child } from "hono/jsx";
import type { Html } from "../html.js";

export interface Column<T> {
  readonly name: string;
  readonly numeric?: boolean;
  /** Its cells need no label on a narrow screen. */
  readonly obvious?: boolean;
  readonly cell: (row: T) => Child;
}

/** On a narrow screen each row becomes a block, and each cell shows its column's name. */
export function Table<T>({ columns, rows }: { columns: readonly Column<T>[]; rows: readonly T[] }): Html {
  const align = ({ numeric }: Column<T>): string | undefined => (numeric ? "numeric" : undefined);
  return (
    <table class="stacks">
      <thead>
        <tr>
          {columns.map((column) => (
            <th scope="col" class={align(column)}>
              {column.name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {columns.map((column) => (
              <td class={align(column)} data-name={column.obvious ? undefined : column.name}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
