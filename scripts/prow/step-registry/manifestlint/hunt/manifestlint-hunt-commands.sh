#!/bin/bash
set -euo pipefail

# The installer creates a cache directory in HOME.
[[ -d ${HOME:-} && -w $HOME ]] || HOME=$(mktemp -d)
export HOME

# The baseline is that of the job's release branch, which is a part of the job's name. A job with its own ignore entries gets none by default.
baseline=${MANIFESTLINT_BASELINE:-}
if [[ -z $baseline && -z ${MANIFESTLINT_KNOWN_FAULTS:-} ]]; then
  baseline=/usr/share/manifestlint/known-faults.yaml
  if [[ ${JOB_NAME:-} =~ -release-([0-9]+\.[0-9]+)- ]]; then
    baseline=/usr/share/manifestlint/known-faults-${BASH_REMATCH[1]}.yaml
  fi
  if [[ ! -e $baseline ]]; then
    echo "There is no $baseline, so every problem counts as new. This run's manifestlint-baseline.yaml can become that file." >&2
    baseline=
  fi
fi
known=(--config "${MANIFESTLINT_KNOWN_FAULTS:-/dev/null}" --baseline "$baseline" --fail-on warning)

# Use exec, because Prow signals only its direct child and bash does not forward signals.
exec manifestlint hunt --platform "${MANIFESTLINT_PLATFORMS:-all}" "${known[@]}"
