#!/usr/bin/env bash
# Maven and a JDK, which the maven route is compared with.
set -euo pipefail

if ! mvn --version >/dev/null 2>&1 || ! command -v jar >/dev/null; then
  sudo=""
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo apt-get install -y -qq --no-install-recommends maven default-jdk-headless
fi

mvn --version
