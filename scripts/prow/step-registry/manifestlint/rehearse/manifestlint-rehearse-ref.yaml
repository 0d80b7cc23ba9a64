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
    documentation: Comma-separated list of platforms or built-in install-configs to test, or "all".
  - name: MANIFESTLINT_ROUNDS
    default: "4"
    documentation: Initial number of runs per installer and install-config. More runs are added where the results differ.
  - name: MANIFESTLINT_CONFIG
    default: .manifestlint.yaml
    documentation: Path of the config file whose ignore entries accept intended changes. By default it is that of the pull request's checkout, if there is one.
  - name: MANIFESTLINT_BASE
    default: ""
    documentation: Path in the image of the base installer to compare with. By default, it comes from the "initial" release.
  documentation: |-
    Runs the pull request's installer and the base installer on the same install-configs, against a mock
    cloud API. Fails if the pull request introduces an error or a warning. Needs no cluster profile.
