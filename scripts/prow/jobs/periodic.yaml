# Merge this into a file under ci-operator/config/ in openshift/release.
tests:
# This job uses a leased AWS account, and only reads from it.
- as: aws-manifestlint-f1
  cron: 17 3 * * *
  steps:
    cluster_profile: aws-qe
    workflow: manifestlint
# These jobs run the built-in install-configs offline, one job for the agent-based installer and one per platform. They need no cluster profile.
- as: manifestlint-matrix-agent
  cron: 57 3 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: agent
    workflow: manifestlint
- as: manifestlint-matrix-aws
  cron: 2 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: aws
    workflow: manifestlint
- as: manifestlint-matrix-azure
  cron: 7 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: azure
    workflow: manifestlint
- as: manifestlint-matrix-baremetal
  cron: 12 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: baremetal
    workflow: manifestlint
- as: manifestlint-matrix-external
  cron: 17 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: external
    workflow: manifestlint
- as: manifestlint-matrix-gcp
  cron: 22 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: gcp
    workflow: manifestlint
- as: manifestlint-matrix-ibmcloud
  cron: 27 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: ibmcloud
    workflow: manifestlint
- as: manifestlint-matrix-none
  cron: 32 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: none
    workflow: manifestlint
- as: manifestlint-matrix-nutanix
  cron: 37 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: nutanix
    workflow: manifestlint
- as: manifestlint-matrix-openstack
  cron: 42 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: openstack
    workflow: manifestlint
- as: manifestlint-matrix-powervs
  cron: 47 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: powervs
    workflow: manifestlint
- as: manifestlint-matrix-vsphere
  cron: 52 4 * * *
  steps:
    env:
      MANIFESTLINT_MATRIX: vsphere
    workflow: manifestlint
