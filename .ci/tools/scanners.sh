#!/usr/bin/env bash
# The scanners whose own output test/full/reports triages. Their dependencies clash, so each gets an environment,
# and pip does not always resolve them, so each is frozen.
set -euo pipefail

for frozen in "$(dirname "$0")"/scanners/*.txt; do
  venv="${TWOKEY_TOOLS:-$HOME/.cache/twokey-tools}/scanners/$(basename "$frozen" .txt)"
  [ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile --no-deps --requirement "$frozen"
done
