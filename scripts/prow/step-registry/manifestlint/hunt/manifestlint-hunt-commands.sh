#!/bin/bash
set -euo pipefail

# The installer creates a cache directory in HOME.
[[ -d ${HOME:-} && -w $HOME ]] || HOME=$(mktemp -d)
export HOME

# Use exec, because Prow signals only its direct child and bash does not forward signals.
exec manifestlint hunt --platform "${MANIFESTLINT_PLATFORMS:-all}" --fail-on warning \
  --config "${MANIFESTLINT_KNOWN_FAULTS:-/usr/share/manifestlint/known-faults.yaml}"
