# To merge into a file of ci-operator/config/. It uses a leased AWS account, read-only.
tests:
- as: aws-manifestlint-f1
  cron: 17 3 * * *
  steps:
    cluster_profile: aws-qe
    workflow: manifestlint
