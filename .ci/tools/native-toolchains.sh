#!/usr/bin/env bash
# Cargo, Go, a C compiler and Git, which the cargo and go routes are compared with.
set -euo pipefail
tools="${TWOKEY_TOOLS:-$HOME/.cache/twokey-tools}"
mkdir -p "$tools/bin"
export PATH="$tools/bin:$PATH"

apt_install() {
  local sudo=""
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo apt-get install -y -qq --no-install-recommends "$@"
}

command -v git >/dev/null || apt_install git
command -v gcc >/dev/null || apt_install gcc libc6-dev

# Debian's own Cargo and Go may be too old, so conda-forge's are preferred where micromamba is at hand.
install_toolchain() {
  local conda_package=$1 debian_package=$2
  shift 2
  if ! command -v micromamba >/dev/null; then
    apt_install "$debian_package"
    return
  fi
  micromamba create -y -q -p "$tools/$conda_package" -c conda-forge "$conda_package"
  for program in "$@"; do ln -sf "$tools/$conda_package/bin/$program" "$tools/bin/$program"; done
}

cargo --version >/dev/null 2>&1 || install_toolchain rust cargo cargo rustc
go version >/dev/null 2>&1 || install_toolchain go-nocgo golang-go go

cargo --version
go version
