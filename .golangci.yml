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
        # Imports run one way. Each rule lists the packages of this module that some packages may import.
        basics:
          files: ["**/lint/fieldpath/*.go", "**/lint/secret/*.go", "**/lint/stats/*.go", "**/lint/parallel/*.go", "**/lint/release/*.go", "!$test"]
          list-mode: lax
          deny: &module [{pkg: github.com/manifestlint/manifestlint, desc: see the package table in docs/development.md}]
        manifest:
          files: ["**/lint/manifest/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            &fieldpath github.com/manifestlint/manifestlint/lint/fieldpath,
            &secret github.com/manifestlint/manifestlint/lint/secret,
          ]
        ignition:
          files: ["**/lint/ignition/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [*fieldpath, *secret, &manifest github.com/manifestlint/manifestlint/lint/manifest]
        objects:
          files: ["**/lint/query/*.go", "**/lint/edit/*.go", "**/lint/schema/*.go", "**/lint/input/*.go", "**/lint/selector/*.go",
            "**/lint/configschema/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *fieldpath, *secret, *manifest,
            &parallel github.com/manifestlint/manifestlint/lint/parallel,
            &ignition github.com/manifestlint/manifestlint/lint/ignition,
            &release github.com/manifestlint/manifestlint/lint/release,
          ]
        platform:
          files: ["**/lint/platform/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *fieldpath, *secret, *manifest, *release,
            &edit github.com/manifestlint/manifestlint/lint/edit,
            &schema github.com/manifestlint/manifestlint/lint/schema,
            &selector github.com/manifestlint/manifestlint/lint/selector,
          ]
        cluster:
          files: ["**/lint/cluster/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *fieldpath, *secret, *parallel, *manifest, *release, *schema, *selector,
            &input github.com/manifestlint/manifestlint/lint/input,
            &platform github.com/manifestlint/manifestlint/lint/platform,
          ]
        diff:
          files: ["**/lint/diff/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *fieldpath, *secret, *manifest, *ignition, *schema, *platform,
            &stats github.com/manifestlint/manifestlint/lint/stats,
            &cluster github.com/manifestlint/manifestlint/lint/cluster,
          ]
        knownbug:
          files: ["**/lint/knownbug/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [*manifest, *release, *platform, *cluster]
        drift:
          files: ["**/lint/drift/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *fieldpath, *secret, *manifest, *schema, *selector, *platform, *cluster,
            &diff github.com/manifestlint/manifestlint/lint/diff,
          ]
        repair:
          files: ["**/lint/repair/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *fieldpath, *secret, *manifest, *edit, *selector, *input, *platform, *cluster,
            &drift github.com/manifestlint/manifestlint/lint/drift,
          ]
        engine:
          files: ["**/lint/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [*fieldpath, *secret, *parallel, *manifest, *input, *cluster, *diff]
        checker:
          files: ["**/lint/checker/*.go", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *stats, *parallel, *manifest, *release, *schema, *input, *platform, *cluster, *diff, *drift,
            &configschema github.com/manifestlint/manifestlint/lint/configschema,
            &knownbug github.com/manifestlint/manifestlint/lint/knownbug,
            &lint github.com/manifestlint/manifestlint/lint$,
            &repair github.com/manifestlint/manifestlint/lint/repair,
          ]
        rules:
          files: ["**/rules/*.go", "**/rules/internal/**", "!**/rules/internal/ruletest/*", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *fieldpath, *secret, *manifest, *release, *ignition, *schema, *selector, *input, *platform, *cluster, *diff, *drift, *lint,
            *configschema, *knownbug,
            &rules github.com/manifestlint/manifestlint/rules,
          ]
        offline:
          files: ["**/internal/offline/**", "**/internal/matrix/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *manifest, *release, *cluster,
            &offline github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline,
          ]
        installer:
          files: ["**/internal/installer/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [*secret, *parallel, *manifest, *release, *offline]
        repeat:
          files: ["**/internal/repeat/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *secret, *parallel, *manifest, *release, *input, *diff, *lint, *offline,
            &checker github.com/manifestlint/manifestlint/lint/checker,
            &matrix github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix,
            &installer github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer,
          ]
        baseline:
          files: ["**/internal/baseline/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [*fieldpath, *stats, *manifest, *input, *lint, *checker]
        report:
          files: ["**/internal/report/**", "**/internal/evidence/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *fieldpath, *secret, *manifest, *release, *input, *cluster, *diff, *repair, *lint, *checker,
            &baseline github.com/manifestlint/manifestlint/cmd/manifestlint/internal/baseline,
            &report github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report,
          ]
        commands:
          files: ["**/internal/hunt/**", "**/internal/rehearse/**", "**/internal/bugreport/**", "**/internal/dryrun/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [
            *fieldpath, *stats, *parallel, *manifest, *input, *cluster, *diff, *lint, *checker, *offline, *matrix, *installer, *baseline, *report,
            *release,
            github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt,
            &repeat github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat,
            &evidence github.com/manifestlint/manifestlint/cmd/manifestlint/internal/evidence,
          ]
        # Each of these libraries has one home.
        yq-stays-in-the-loader:
          files: ["!**/lint/linttest/*", $all, "!$test", "!**/lint/manifest/*.go", "!**/lint/query/*.go"]
          deny: [{pkg: github.com/mikefarah/yq}]
        cli-stays-in-the-command:
          files: [$all, "!**/cmd/manifestlint/*.go"]
          deny: [{pkg: github.com/urfave/cli}]
        colour-stays-in-the-reports:
          files: [$all, "!**/internal/report/*.go"]
          deny: [{pkg: github.com/fatih/color}]
        rules-open-no-files:
          files: ["!**/rules/internal/ruletest/*", "**/rules/internal/**", "!$test"]
          deny: [{pkg: os}, {pkg: log}]
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*os.File).Close]
    forbidigo:
      forbid:
        - {pattern: ^os\.(Getenv|LookupEnv|Environ|Exit)$, msg: only package main touches the environment and exit codes}
        - {pattern: \.Reveal$, msg: the full text of a credential must not reach a report}
    gocognit:
      min-complexity: 40
  exclusions:
    rules:
      - {linters: [forbidigo], text: only package main, path: '^cmd/manifestlint/[^/]+\.go$|^scripts/|_test\.go$'}
      # These packages search for the full text, validate it, hash it, or write it back to the user's file.
      - {linters: [forbidigo], text: Reveal, path: '^lint/(secret|manifest|ignition|schema|diff|edit|platform|repair)/|_test\.go$'}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/manifestlint/manifestlint]
