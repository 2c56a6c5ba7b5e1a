import type { Html } from "../html.js";
import { Logo } from "../parts/icons.js";
import { useSetting } from "../setting.js";
import { withQuery } from "../urls.js";

export function SiteHeader(): Html {
  const { mode, url, viewer } = useSetting();
  if (mode === "standalone") {
    return (
      <header class="site">
        <span class="brand">
          <Logo /> twokey
        </span>
        <span class="muted">A second opinion on security findings</span>
      </header>
    );
  }
  const area = url.split(/[/?]/)[1];
  return (
    <header class="site">
      <a class="brand" href="/">
        <Logo /> twokey
      </a>
      <nav aria-label="Site">
        <a href="/" aria-current={area === "" || area === "runs" || area === "triage" ? "true" : undefined}>
          Home
        </a>
        {viewer && (
          <a href="/inbox" aria-current={area === "inbox" ? "true" : undefined}>
            Inbox
          </a>
        )}
        <a href="/audit" aria-current={area === "audit" ? "true" : undefined}>
          Audit
        </a>
      </nav>
      {area !== "sign-in" && <Account />}
    </header>
  );
}

function Account(): Html {
  const { viewer } = useSetting();
  if (viewer === undefined) {
    return (
      <span class="account">
        <SignInLink />
      </span>
    );
  }
  return (
    <form class="account" method="post" action="/sign-out">
      <bdi class="muted clip">{viewer.name}</bdi>
      <button type="submit">Sign out</button>
    </form>
  );
}

export function SignInLink(): Html {
  return <a href={withQuery("/sign-in", { next: useSetting().url })}>Sign in</a>;
}
