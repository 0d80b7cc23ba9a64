# Merge this into .gitlab-ci.yml in the repository that has your install-configs.
manifestlint:
  image: golang:1.26
  script:
  - go install github.com/manifestlint/manifestlint/cmd/manifestlint@latest
  - manifestlint check . --release 4.20 --artifact-dir manifestlint-reports
  artifacts:
    when: always
    paths: [manifestlint-reports]
    reports:
      junit: manifestlint-reports/junit*.xml
