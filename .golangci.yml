version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - wastedassign
  settings:
    depguard:
      rules:
        yq-stays-in-the-loader:
          files: ["!**/rules/internal/sample/*", $all, "!$test", "!**/lint/manifest/*.go", "!**/lint/internal/query/*.go"]
          deny: [{pkg: github.com/mikefarah/yq}]
        tables-know-no-model:
          files: ["**/lint/internal/**", "!$test"]
          deny: [{pkg: github.com/manifestlint/manifestlint/lint/cluster}]
        cli-stays-in-the-command:
          files: [$all, "!**/cmd/manifestlint/*.go"]
          deny: [{pkg: github.com/urfave/cli}]
        colour-stays-in-the-reports:
          files: [$all, "!**/internal/report/*.go"]
          deny: [{pkg: github.com/fatih/color}]
        rules-open-no-files:
          files: ["!**/rules/internal/sample/*", "**/rules/internal/**", "!$test"]
          deny: [{pkg: os}, {pkg: log}]
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*os.File).Close]
    forbidigo:
      forbid:
        - {pattern: ^os\.(Getenv|LookupEnv|Environ|Exit)$, msg: only package main touches the environment and exit codes}
    gocognit:
      min-complexity: 40
  exclusions:
    rules:
      - {linters: [forbidigo], path: '^cmd/manifestlint/[^/]+\.go$|^scripts/|_test\.go$'}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/manifestlint/manifestlint]
