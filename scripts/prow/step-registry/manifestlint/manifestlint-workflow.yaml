workflow:
  as: manifestlint
  steps:
    test:
    - ref: manifestlint-repeat
  documentation: |-
    Checks that the installer's manifests agree with each other, and from run to run.
    Nothing is created, so there is nothing to set up or to tear down.
