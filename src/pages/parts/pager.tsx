import { number } from "../format.js";
import type { Html } from "../html.js";
import { useSetting } from "../setting.js";
import { withQuery } from "../urls.js";

/** The page's own address with one parameter changed. */
function useUrlWith(name: string, value: string | number | undefined): string {
  const { pathname, searchParams } = new URL(useSetting().url, "http://localhost");
  const query = Object.fromEntries([...searchParams.keys()].map((key) => [key, searchParams.getAll(key)]));
  return withQuery(pathname, { ...query, [name]: value });
}

interface PagedProps<T> {
  readonly items: readonly T[];
  /** From 1. One past the end shows the last. */
  readonly page: number;
  readonly size: number;
  readonly show: (items: readonly T[]) => Html;
}

export function Paged<T>({ items, page, size, show }: PagedProps<T>): Html {
  const last = Math.max(1, Math.ceil(items.length / size));
  const current = Math.min(page, last);
  const start = (current - 1) * size;
  const previous = useUrlWith("page", current - 1);
  const next = useUrlWith("page", current + 1);
  return (
    <>
      {show(items.slice(start, start + size))}
      {last > 1 && (
        <nav class="pager" aria-label="Pages">
          <Step href={current > 1 ? previous : undefined} text="← Previous" />
          <span class="muted">
            {number(start + 1)}–{number(Math.min(start + size, items.length))} of {number(items.length)}
          </span>
          <Step href={current < last ? next : undefined} text="Next →" />
        </nav>
      )}
    </>
  );
}

/** For lists that the store pages, newest first. */
export function CursorPager({ next, anchor = "" }: { next: string | null; anchor?: string }): Html | null {
  const newest = useUrlWith("cursor", undefined);
  const older = useUrlWith("cursor", next ?? undefined);
  const isFirst = !/[?&]cursor=/.test(useSetting().url);
  if (isFirst && !next) return null;
  return (
    <nav class="pager" aria-label="Pages">
      <Step href={isFirst ? undefined : newest + anchor} text="← Newest" />
      <Step href={next ? older + anchor : undefined} text="Older →" />
    </nav>
  );
}

function Step({ href, text }: { href: string | undefined; text: string }): Html {
  if (href === undefined) return <span />;
  return (
    <a class="button" href={href}>
      {text}
    </a>
  );
}
