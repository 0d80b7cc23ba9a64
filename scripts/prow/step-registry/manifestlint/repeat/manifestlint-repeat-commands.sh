#!/bin/bash
set -euo pipefail

# The install-config contains the pull secret, so keep it in a private directory outside ARTIFACT_DIR.
work=$(mktemp -d)
config=$work/aws-default.yaml
args=(--count "${MANIFESTLINT_ROUNDS:-10}")

# The installer creates a cache directory in HOME.
[[ -d ${HOME:-} && -w $HOME ]] || export HOME=$work

# shellcheck disable=SC2086 # a list of patterns, to be split and expanded
for extra in ${MANIFESTLINT_EXTRA_CONFIGS:-}; do
  args+=(--install-config "$extra")
done

if [[ -n ${MANIFESTLINT_MATRIX:-} ]]; then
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
  exec manifestlint repeat "${args[@]}" --offline --matrix "$MANIFESTLINT_MATRIX" --stage "${MANIFESTLINT_STAGE:-manifests}" "${known[@]}"
fi

# block KEY FILE prints a file as a YAML literal block, which needs no quoting.
block() {
  echo "$1: |"
  sed 's/^/  /' "$2"
  echo
}

if [[ ${MANIFESTLINT_OFFLINE:-false} == true ]]; then
  args+=(--offline)
  region=${LEASED_RESOURCE:-us-east-1}
  credentials=
else
  profile=${CLUSTER_PROFILE_DIR:?the job needs an AWS cluster_profile, or MANIFESTLINT_OFFLINE=true}
  export AWS_SHARED_CREDENTIALS_FILE=$profile/.awscred
  region=${LEASED_RESOURCE:?the job needs an AWS lease, which provides the region}
  credentials=$(block pullSecret "$profile/pull-secret" && block sshKey "$profile/ssh-publickey")
fi

# List no zones, because the job tests how the installer chooses them.
cat >"$config" <<EOF
apiVersion: v1
baseDomain: ${BASE_DOMAIN:-qe.devcluster.openshift.com}
metadata:
  name: ${NAMESPACE:-manifestlint}-${UNIQUE_HASH:-local}
controlPlane:
  name: master
  architecture: amd64
  replicas: 3
compute:
- name: worker
  architecture: amd64
  replicas: 3
platform:
  aws:
    region: $region
$credentials
EOF

exec manifestlint repeat --require zone-mismatch --install-config "$config" "${args[@]}"
