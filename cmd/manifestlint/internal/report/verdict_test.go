package report

import (
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func machineFinding(generation, master string) lint.Finding {
	finding := zoneFinding(generation, master)
	finding.Object = manifest.Identity{Group: "machine.openshift.io", Kind: "Machine", Name: master}
	return finding
}

func TestTheVerdictCountsDistinctProblems(t *testing.T) {
	otherField := machineFinding("gcp/01", "master-0")
	otherField.Field = ".spec.other"
	d := CheckDocument(repeatSource([]string{"aws", "gcp"},
		machineFinding("aws/01", "master-0"), machineFinding("aws/01", "master-1"), machineFinding("aws/02", "master-0"),
		machineFinding("gcp/01", "master-2"), otherField,
		zoneFinding("gcp/02", "MachineConfig a"), zoneFinding("gcp/02", "MachineConfig b"),
	), nil)
	wantParts(t, d.Verdict, ": 4 errors, 0 warnings;")
}

func TestARemarkThatNeedsNoActionIsShownOnlyIfAskedFor(t *testing.T) {
	remark := zoneFinding("aws/01", "master-0")
	remark.Severity = lint.Info
	remark.NeedsNoAction = true
	raised := remark
	raised.Severity = lint.Warning
	useful := remark
	useful.NeedsNoAction = false
	reordered := useful
	reordered.OrderOnly = true
	for name, c := range map[string]struct {
		finding lint.Finding
		failOn  lint.Severity
		verbose bool
		want    bool
	}{
		"by default":         {finding: remark, failOn: lint.Error},
		"only the order":     {finding: reordered, failOn: lint.Error},
		"--verbose":          {finding: remark, failOn: lint.Error, verbose: true, want: true},
		"--fail-on info":     {finding: remark, failOn: lint.Info, want: true},
		"a raised severity":  {finding: raised, failOn: lint.Error, want: true},
		"it may need action": {finding: useful, failOn: lint.Error, want: true},
	} {
		source := repeatSource([]string{"aws"}, c.finding)
		source.FailOn = c.failOn
		text := render(t, CheckDocument(source, nil), "text", Options{Verbose: c.verbose})
		if strings.Contains(text, c.finding.Message) != c.want {
			t.Errorf("%s: got:\n%s", name, text)
		}
	}
}
