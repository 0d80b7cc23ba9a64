#!/bin/bash
set -euo pipefail

# The installer makes a cache directory in HOME.
[[ -d ${HOME:-} && -w $HOME ]] || HOME=$(mktemp -d)
export HOME

# Prow signals only its direct child, and bash would not pass that on.
exec manifestlint hunt --platform "${MANIFESTLINT_PLATFORMS:-all}" --fail-on warning \
  --config "${MANIFESTLINT_KNOWN_FAULTS:-/usr/share/manifestlint/known-faults.yaml}"
