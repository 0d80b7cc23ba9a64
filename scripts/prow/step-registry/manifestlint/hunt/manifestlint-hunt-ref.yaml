ref:
  as: manifestlint-hunt
  from: manifestlint
  commands: manifestlint-hunt-commands.sh
  timeout: 2h0m0s
  grace_period: 1m0s
  resources:
    requests:
      cpu: "4"
      memory: 2Gi
  env:
  - name: MANIFESTLINT_PLATFORMS
    default: all
    documentation: Comma-separated list of platforms to test, or "all".
  - name: MANIFESTLINT_BASELINE
    default: ""
    documentation: Path in the image of the baseline of known installer bugs. By default, it is the shipped one for the job's release branch.
  - name: MANIFESTLINT_KNOWN_FAULTS
    default: ""
    documentation: Path in the image of a config file with ignore entries. If it is set, there is no default baseline.
  documentation: |-
    Tries each install-config setting listed by "openshift-install explain", against a mock cloud API.
    Fails if a setting makes the installer panic, is not applied, or produces invalid manifests, unless
    the bug is in the baseline. Needs no cluster profile.
