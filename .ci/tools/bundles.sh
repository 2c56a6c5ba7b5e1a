#!/usr/bin/env bash
# The MCP bundle packer, and a lister built on the code that Docker reads a build context with.
set -euo pipefail
tools=${TWOKEY_TOOLS:-$HOME/.cache/twokey-tools}
mkdir -p "$tools/bin"

if [ ! -x "$tools/mcpb/node_modules/.bin/mcpb" ]; then
  npm install --prefix "$tools/mcpb" --ignore-scripts --no-audit --no-fund @anthropic-ai/mcpb@2.1.2
fi

go build -C "$(dirname "$0")/../../test/full/manifest/docker-context" -o "$tools/bin/docker-context" .
