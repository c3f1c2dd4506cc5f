#!/usr/bin/env bash
# Runs a compiler's command through ccache, so that every checkout shares its results.
set -euo pipefail

# A precompiled header holds its folder's path, so each checkout makes its own. It includes only
# the toolchain's headers, which the cache knows already, so an empty checksum stands for it.
if [[ $* == *" -emit-pch "* && $* =~ \ -o\ ([^ ]+) ]]; then
  : >"${BASH_REMATCH[1]}.sum"
  exec "$@"
fi
CCACHE_PCH_EXTSUM=1 CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1 \
  CCACHE_COMPILERTYPE=clang exec ccache "$@"
