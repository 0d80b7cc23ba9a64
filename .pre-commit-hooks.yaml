- id: manifestlint
  name: manifestlint
  description: Check OpenShift install-configs and their extra manifests
  entry: manifestlint check --skip-unrelated --format line
  language: golang
  types_or: [yaml, json]
  # The files of one folder must be checked in one run.
  require_serial: true
