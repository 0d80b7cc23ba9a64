# Copy this to .github/workflows/manifestlint.yaml in the repository that has your install-configs.
name: manifestlint
on: [pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
    - uses: actions/checkout@v4
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    - run: go install github.com/manifestlint/manifestlint/cmd/manifestlint@latest
    # Each finding is shown at its line in the pull request.
    - run: manifestlint check . --release 4.20 --format github
