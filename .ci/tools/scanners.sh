#!/usr/bin/env bash
# The scanners whose own output test/full/reports triages. Their dependencies clash, so each gets an environment.
set -euo pipefail

install() {
  local venv="${TWOKEY_TOOLS:-$HOME/.cache/twokey-tools}/scanners/${1%==*}"
  [ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile "$@"
}

install bandit==1.9.4
# These must all come from one release, which pip does not always find by itself.
install semgrep==1.189.0 opentelemetry-{sdk,exporter-otlp-proto-http}==1.45.2 \
  opentelemetry-instrumentation-{logging,requests,threading}==0.66b2
install agent-audit-kit==0.6.26
install cisco-ai-skill-scanner==2.3.2
