#!/usr/bin/env bash
# Installs these Debian packages, unless they are all there.
set -euo pipefail

if ! dpkg --status "$@" > /dev/null 2>&1; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
fi
