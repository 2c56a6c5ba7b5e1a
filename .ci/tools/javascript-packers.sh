#!/usr/bin/env bash
# Installs the packers that the npm route is compared with, each in a folder of its own.
set -euo pipefail

tools="${TWOKEY_TOOLS:-$HOME/.cache/twokey-tools}/javascript-packers"

install() {
  local folder="$tools/$1" package="$2" version="$3"
  grep -qs "\"version\": \"$version\"" "$folder/node_modules/$package/package.json" && return
  mkdir -p "$folder"
  npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --no-package-lock "$package@$version"
}

install npm npm 11.19.1
install pnpm pnpm 10.34.0
install yarn-classic yarn 1.22.22
install yarn-berry @yarnpkg/cli-dist 4.18.0
