ref:
  as: manifestlint-repeat
  from: manifestlint
  commands: manifestlint-repeat-commands.sh
  timeout: 1h0m0s
  grace_period: 1m0s
  resources:
    requests:
      cpu: "2"
      memory: 1Gi
  env:
  - name: BASE_DOMAIN
    default: qe.devcluster.openshift.com
    documentation: A domain that has a public hosted zone in the job's AWS account.
  - name: MANIFESTLINT_ROUNDS
    default: "10"
    documentation: How many times to generate from each install-config.
  - name: MANIFESTLINT_OFFLINE
    default: "false"
    documentation: If true, a built-in stand-in answers the installer's AWS calls, and no cluster profile is needed.
  - name: MANIFESTLINT_EXTRA_CONFIGS
    default: ""
    documentation: More install-configs to generate from, as paths or patterns in the image, separated by spaces.
  - name: MANIFESTLINT_MATRIX
    default: ""
    documentation: Platforms, separated by commas, or "all". If set, their built-in configs run offline, and a new warning fails too.
  - name: MANIFESTLINT_KNOWN_FAULTS
    default: /usr/share/manifestlint/known-faults.yaml
    documentation: The config file in the image whose ignores set the installer's known faults aside, for the matrix.
  documentation: |-
    Runs "openshift-install create manifests" several times, and fails if Cluster API, Machine API and
    the ControlPlaneMachineSet disagree on a control-plane machine in any run. It creates no cluster.
