#!/usr/bin/env bash
# Runs every linter, or with --fix every formatter. Call it through ./run, which provides the tools.
set -euo pipefail

sources() { git ls-files --cached --others --exclude-standard "$@"; }

if [[ ${1:-} == --fix ]]; then
  sources '*.cpp' '*.hpp' | xargs clang-format -i
  ruff format --quiet
  npx biome check --write
  exit
fi

echo "clang-format"; sources '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror
echo "ruff"; ruff check --quiet; ruff format --check --quiet
echo "shellcheck"; sources run .ci/run '*.sh' | xargs shellcheck --external-sources
echo "actionlint"; actionlint
echo "biome"; npx biome check --error-on-warnings
echo "tsc"; npx tsc
echo "clang-tidy"; node scripts/tidy.ts
