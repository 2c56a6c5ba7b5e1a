#!/usr/bin/env bash
# curl, which the manual's commands use when a test runs them.
set -euo pipefail

if ! command -v curl >/dev/null; then
  sudo=
  [ "$(id -u)" -eq 0 ] || sudo=sudo
  $sudo apt-get update
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends curl
fi
curl --version
