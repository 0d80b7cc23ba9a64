#!/usr/bin/env bash
# Runs each fuzz target in turn. Usage: scripts/fuzz.sh [TIME_FOR_EACH]
# An input that fails is saved under its package's testdata/fuzz, and is a test from then on.
set -euo pipefail
cd "$(dirname "$0")/.."

status=0
while IFS=: read -r file target; do
  echo "== ${target#func }"
  go test "./${file%/*}" -run '^$' -fuzz "^${target#func }\$" -fuzztime "${1:-3m}" -fuzzminimizetime 5s || status=1
done < <(grep -rEo '^func Fuzz\w+' --include '*_test.go' cmd lint rules)
exit $status
