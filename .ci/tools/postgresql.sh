#!/usr/bin/env bash
# Debian's PostgreSQL. The tests start throw-away servers of their own from its programs.
set -euo pipefail

if ! command -v initdb >/dev/null && ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  sudo=
  [ "$(id -u)" -eq 0 ] || sudo=sudo
  $sudo apt-get update
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends postgresql
fi
# The tests find a server's processes with ps and pgrep.
if ! command -v pgrep >/dev/null; then
  sudo=
  [ "$(id -u)" -eq 0 ] || sudo=sudo
  $sudo apt-get update
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends procps
fi
command -v initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb'
