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
    documentation: Platforms, separated by commas, or "all".
  - name: MANIFESTLINT_KNOWN_FAULTS
    default: /usr/share/manifestlint/known-faults.yaml
    documentation: The config file in the image whose ignores set the installer's known faults aside.
  documentation: |-
    Tries each setting that the installer describes, offline, and fails if one makes it panic or does not
    land where it should, unless that is known. It needs no cluster profile.
