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
  - name: MANIFESTLINT_KNOWN_FAULTS
    default: /usr/share/manifestlint/known-faults.yaml
    documentation: Path in the image of a manifestlint config file that lists known installer bugs to ignore.
  documentation: |-
    Tries each install-config setting listed by "openshift-install explain", against a mock cloud API.
    Fails if a setting makes the installer panic, is not applied, or produces invalid manifests, unless
    the bug is listed in MANIFESTLINT_KNOWN_FAULTS. Needs no cluster profile.
