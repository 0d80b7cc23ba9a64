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

# Use exec, because Prow signals only its direct child and bash does not forward signals.
if [[ -n ${MANIFESTLINT_MATRIX:-} ]]; then
  known=${MANIFESTLINT_KNOWN_FAULTS:-/usr/share/manifestlint/known-faults.yaml}
  exec manifestlint repeat "${args[@]}" --offline --matrix "$MANIFESTLINT_MATRIX" --config "$known" --fail-on warning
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
