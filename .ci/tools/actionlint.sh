#!/usr/bin/env bash
# actionlint, which checks the GitHub action and the manual's workflow.
set -euo pipefail
tools=${TWOKEY_TOOLS:-$HOME/.cache/twokey-tools}
mkdir -p "$tools/bin"

if [ ! -x "$tools/bin/actionlint" ]; then
  GOBIN="$(cd "$tools/bin" && pwd)" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
fi
