# Merge this into a file under ci-operator/config/ in openshift/release.
# The job runs offline and needs no cluster profile.
tests:
- as: manifestlint-hunt
  cron: 57 4 * * *
  steps:
    test:
    - ref: manifestlint-hunt
