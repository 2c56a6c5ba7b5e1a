import type { Html } from "../html.js";

export function Logo(): Html {
  return (
    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" width="24" height="24" aria-hidden="true">
      <rect width="24" height="24" rx="6" fill="#28527f" />
      <g fill="none" stroke="#fff" stroke-width="1.7" stroke-linecap="round">
        <circle cx="7.6" cy="7.5" r="2.4" />
        <path d="M7.6 10v9m0-1h2.2m-2.2-3h1.8" />
        <circle cx="16.4" cy="16.5" r="2.4" />
        <path d="M16.4 14V5m0 1h-2.2m2.2 3h-1.8" />
      </g>
    </svg>
  );
}
