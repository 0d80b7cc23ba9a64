ref:
  as: manifestlint-rehearse
  from: manifestlint
  cli: latest
  commands: manifestlint-rehearse-commands.sh
  timeout: 2h0m0s
  grace_period: 1m0s
  resources:
    requests:
      cpu: "4"
      memory: 2Gi
  dependencies:
  - name: stable-initial:installer
    env: BASE_INSTALLER_IMAGE
  env:
  - name: MANIFESTLINT_MATRIX
    default: all
    documentation: Platforms or built-in configs, separated by commas, or "all".
  - name: MANIFESTLINT_ROUNDS
    default: "4"
    documentation: The first rounds of each installer, for each config. More follow where the two differ.
  - name: MANIFESTLINT_CONFIG
    default: /dev/null
    documentation: A config file in the image, whose ignores accept the regressions that are meant.
  - name: MANIFESTLINT_BASE
    default: ""
    documentation: An installer in the image to compare with, in place of the one from the release "initial".
  documentation: |-
    Runs the pull request's installer and the release's on the same install-configs, offline, and fails
    for an error or a warning that only the pull request's has. It needs no cluster profile.
