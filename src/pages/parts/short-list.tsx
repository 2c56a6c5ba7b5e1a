import type { Child } from "hono/jsx";
import { number, plural } from "../format.js";
import type { Html } from "../html.js";
import { Link } from "./basics.js";

interface ListProps<T> {
  readonly items: readonly T[];
  readonly class?: string | undefined;
  readonly each: (item: T) => Child;
}

export function List<T>({ items, class: kind = "rows", each }: ListProps<T>): Html {
  return (
    <ul class={kind}>
      {items.map((item) => (
        <li>{each(item)}</li>
      ))}
    </ul>
  );
}

interface ShortListProps<T> extends ListProps<T> {
  readonly limit: number;
  readonly noun: string;
  /** The page that lists them all. Without one, the rest is folded away in place. */
  readonly all?: string | undefined;
}

/** The one way to shorten a list, so that every shortened list opens in full. */
export function ShortList<T>({ items, limit, noun, all, ...look }: ShortListProps<T>): Html {
  // A line that says "1 more" takes the room of that one.
  if (items.length <= limit + 1) return <List items={items} {...look} />;
  return (
    <>
      <List items={items.slice(0, limit)} {...look} />
      {all === undefined ? (
        <details class="rest">
          <summary class="more">
            {number(items.length - limit)} more {noun}s
          </summary>
          <List items={items.slice(limit)} {...look} />
        </details>
      ) : (
        <Link href={all} class="more">
          All {plural(items.length, noun)} →
        </Link>
      )}
    </>
  );
}
