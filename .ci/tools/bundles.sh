#!/usr/bin/env bash
# The MCP bundle packer, and two small programs built on Docker's own ignore matcher and Dockerfile parser.
set -euo pipefail
tools=${TWOKEY_TOOLS:-$HOME/.cache/twokey-tools}
mkdir -p "$tools/bin"

if [ ! -x "$tools/mcpb/node_modules/.bin/mcpb" ]; then
  npm install --prefix "$tools/mcpb" --ignore-scripts --no-audit --no-fund @anthropic-ai/mcpb@2.1.2
fi

go build -C "$(dirname "$0")/../../test/full/manifest/docker-tools" -o "$(cd "$tools/bin" && pwd)/" ./...
