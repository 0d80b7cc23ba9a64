#!/bin/bash
set -euo pipefail

work=$(mktemp -d)
# oc keeps its login in HOME.
[[ -d ${HOME:-} && -w $HOME ]] || export HOME=$work

base=${MANIFESTLINT_BASE:-}
if [[ -z $base ]]; then
  # The release's image has the binary as it was built, just as the pull request's does.
  # "oc adm release extract" would stamp a version into it, which would show as a change.
  image=${BASE_INSTALLER_IMAGE:?the job needs a release called initial, or MANIFESTLINT_BASE}
  mkdir "$work/base"
  # With no KUBECONFIG, oc logs in as the pod's service account.
  KUBECONFIG='' oc registry login --to "$work/auth.json"
  oc image extract "$image" --registry-config "$work/auth.json" --path "/usr/bin/openshift-install:$work/base"
  base=$work/base/openshift-install
  chmod +x "$base"
fi

# Prow signals only its direct child, and bash would not pass that on.
exec manifestlint rehearse --base "$base" --offline --fail-on warning \
  --matrix "${MANIFESTLINT_MATRIX:-all}" --count "${MANIFESTLINT_ROUNDS:-4}" --config "${MANIFESTLINT_CONFIG:-/dev/null}"
