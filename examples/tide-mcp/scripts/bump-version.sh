#!/bin/sh
set -e
eval "npm version $1 --no-git-tag-version"
