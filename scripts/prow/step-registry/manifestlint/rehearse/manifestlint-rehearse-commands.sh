#!/bin/bash
set -euo pipefail

work=$(mktemp -d)
# oc keeps its login in HOME.
[[ -d ${HOME:-} && -w $HOME ]] || export HOME=$work

base=${MANIFESTLINT_BASE:-}
if [[ -z $base ]]; then
  # Take the binary from the installer image, so that it is unmodified like the pull request's.
  # "oc adm release extract" would stamp a version into it, which would be reported as a manifest change.
  image=${BASE_INSTALLER_IMAGE:?the job needs a release named initial, or MANIFESTLINT_BASE}
  mkdir "$work/base"
  # With no KUBECONFIG, oc logs in as the pod's service account.
  KUBECONFIG='' oc registry login --to "$work/auth.json"
  oc image extract "$image" --registry-config "$work/auth.json" --path "/usr/bin/openshift-install:$work/base"
  base=$work/base/openshift-install
  chmod +x "$base"
fi

# The image's working directory has the pull request's own config file, if that has one.
config=${MANIFESTLINT_CONFIG:-.manifestlint.yaml}
if [[ $config == .manifestlint.yaml && ! -e $config ]]; then
  config=/dev/null
fi

# Use exec, because Prow signals only its direct child and bash does not forward signals.
exec manifestlint rehearse --base "$base" --offline --fail-on warning \
  --matrix "${MANIFESTLINT_MATRIX:-all}" --count "${MANIFESTLINT_ROUNDS:-4}" --config "$config"
