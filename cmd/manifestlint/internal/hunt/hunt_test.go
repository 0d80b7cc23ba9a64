package hunt

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// inertInstaller has two pool settings on GCP, and always writes $GENERATION, whatever they are set to.
const inertInstaller = `#!/bin/sh
describe() { printf 'RESOURCE: <object>\n\nFIELDS:\n'; printf '    %s\n\n' "$@"; }
case "$*" in
"explain installconfig.platform" | "explain installconfig.controlPlane.platform") describe 'gcp <object>' ;;
"explain installconfig.controlPlane.platform.gcp") describe 'known <string>' 'novel <string>' ;;
explain*) describe ;;
create*) rm "$4/install-config.yaml" && cp -R "$GENERATION/." "$4" ;;
esac
`

type noProgress struct{}

func (noProgress) Step(int64, string, string) {}

func TestRunReturnsFindingsWithTheirConfigsAndAppliesIgnores(t *testing.T) {
	path := filepath.Join(t.TempDir(), "openshift-install")
	if err := os.WriteFile(path, []byte(inertInstaller), 0o700); err != nil {
		t.Fatal(err)
	}
	generation, err := filepath.Abs("../../../../fixtures/generations/gcp-default")
	if err != nil {
		t.Fatal(err)
	}
	checkerOptions := checker.Options{
		Rules:   []lint.Rule{{ID: NotAppliedRule, Severity: lint.Warning}},
		Ignores: []lint.Ignore{{Rule: NotAppliedRule, Subject: "known"}},
	}

	found := Run(t.Context(), Plan{
		Installer: path,
		Options: repeat.Options{
			Limits:  installer.Limits{Parallel: 3, Timeout: time.Minute},
			Checker: checker.New(checkerOptions),
			Env:     []string{"PATH=" + os.Getenv("PATH"), "GENERATION=" + generation},
			EnvOf:   func(string) []string { return nil },
			Offline: &offline.Options{FixedOrder: true},
		},
		CheckerOptions: checkerOptions,
		Progress:       noProgress{},
	})

	if len(found.Findings) != 1 || len(found.Checked.Findings) != 1 || len(found.Checked.Ignored) != 1 {
		t.Fatalf("want one finding and one that is ignored, got %+v", found.Checked)
	}
	f := found.Findings[0]
	if f.Name != "gcp-setting-not-applied-novel" || f.Generation != f.Name || f.Severity != lint.Warning {
		t.Errorf("got %+v", f)
	}
	// The config has been shrunk to one pool.
	if strings.Count(f.Config, "novel:") != 1 || f.ComparedWith == "" {
		t.Errorf("got the config\n%s\ncompared with\n%s", f.Config, f.ComparedWith)
	}
}
