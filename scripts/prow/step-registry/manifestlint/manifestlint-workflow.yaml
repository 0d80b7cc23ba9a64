workflow:
  as: manifestlint
  steps:
    test:
    - ref: manifestlint-repeat
  documentation: |-
    Checks that the installer's manifests are consistent with each other and from run to run.
    No cluster is created, so the workflow has no pre or post steps.
