# Merge this into a file under ci-operator/config/ in openshift/release.
tests:
# This job uses a leased AWS account, and only reads from it.
- as: aws-manifestlint-f1
  cron: 17 3 * * *
  steps:
    cluster_profile: aws-qe
    workflow: manifestlint
# This job runs all the built-in install-configs offline, and needs no cluster profile.
# To split it up, make a copy for each platform and for "agent", and put that name in MANIFESTLINT_MATRIX.
- as: manifestlint-matrix
  cron: 2 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: all
      MANIFESTLINT_STAGE: ignition
    workflow: manifestlint
