#!/usr/bin/env bash
# Debian's Chromium, which the browser tests drive.
set -euo pipefail

if ! command -v chromium >/dev/null; then
  sudo=
  [ "$(id -u)" -eq 0 ] || sudo=sudo
  $sudo apt-get update
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium fonts-liberation
fi
chromium --version
