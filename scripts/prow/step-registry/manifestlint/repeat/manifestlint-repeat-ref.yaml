ref:
  as: manifestlint-repeat
  from: manifestlint
  commands: manifestlint-repeat-commands.sh
  timeout: 2h0m0s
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
    documentation: Number of installer runs per install-config.
  - name: MANIFESTLINT_OFFLINE
    default: "false"
    documentation: If true, use a mock AWS API instead of a real account. No cluster profile is needed.
  - name: MANIFESTLINT_EXTRA_CONFIGS
    default: ""
    documentation: Space-separated paths or glob patterns of additional install-configs in the image.
  - name: MANIFESTLINT_MATRIX
    default: ""
    documentation: |-
      Comma-separated list of platforms, or "all". If set, the step runs the built-in install-configs of those
      platforms against a mock cloud API, and fails on warnings as well as errors.
  - name: MANIFESTLINT_STAGE
    default: manifests
    documentation: How far to run the installer on the built-in install-configs, "manifests" or "ignition".
  - name: MANIFESTLINT_BASELINE
    default: ""
    documentation: Path in the image of the baseline of known installer bugs. By default, it is the shipped one for the job's release branch.
  - name: MANIFESTLINT_KNOWN_FAULTS
    default: ""
    documentation: Path in the image of a config file with ignore entries. If it is set, there is no default baseline.
  documentation: |-
    Runs "openshift-install create manifests" several times, and fails if Cluster API, Machine API and
    the ControlPlaneMachineSet disagree about a control-plane machine in any run. No cluster is created.
