# To merge into a file of ci-operator/config/. It runs offline, and needs no cluster profile.
tests:
- as: manifestlint-hunt
  cron: 57 4 * * *
  steps:
    test:
    - ref: manifestlint-hunt
