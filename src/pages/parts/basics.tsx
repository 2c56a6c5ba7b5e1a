import type { Child } from "hono/jsx";
import { number } from "../format.js";
import type { Html } from "../html.js";
import type { Label, Tone } from "../labels.js";
import { useSetting } from "../setting.js";

export function Chip({ label, count }: { label: Label; count?: number }): Html {
  return (
    <span class={`chip ${label.tone}`}>
      {count === undefined ? label.text : `${number(count)} ${label.text.toLowerCase()}`}
    </span>
  );
}

/** Plain content where there is nowhere to go. From an embedded panel, other pages open in a new tab. */
export function Link(props: { href: string | undefined; class?: string; children: Child }): Html {
  const { href, children } = props;
  if (href === undefined) return <span class={props.class}>{children}</span>;
  const leaves = useSetting().mode === "embedded" && !href.startsWith("#");
  return (
    <a href={href} class={props.class} target={leaves ? "_blank" : undefined}>
      {children}
    </a>
  );
}

export function Time({ at }: { at: string }): Html {
  return <time datetime={at}>{at.slice(0, 16).replace("T", " ")} UTC</time>;
}

export function Callout({ tone, title, children }: { tone: Tone; title: string; children: Child }): Html {
  return (
    <div class={`callout ${tone}`}>
      <strong>{title}</strong> {children}
    </div>
  );
}

interface SectionProps {
  readonly id: string;
  readonly title: string;
  readonly tone?: Tone;
  readonly count?: number;
  readonly lead?: Child;
  readonly children: Child;
}

export function Section({ id, title, tone, count, lead, children }: SectionProps): Html {
  return (
    <section id={id}>
      <h2>
        {tone && <span class={`dot ${tone}`} />}
        {title} {count !== undefined && <span class="tally">{number(count)}</span>}
      </h2>
      {lead && <p class="lead">{lead}</p>}
      {children}
    </section>
  );
}

export function Fact({ name, children }: { name: string; children: Child }): Html {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Fold({ title, open, children }: { title: Child; open?: boolean; children: Child }): Html {
  return (
    <details class="fold" open={open}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

export function Empty({ children }: { children: Child }): Html {
  return <p class="empty">{children}</p>;
}
