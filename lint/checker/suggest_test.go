package checker_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/linttest"
)

// suggestedLayers returns the layers that check suggests for the first finding of a rule, in alphabetical order.
func suggestedLayers(t *testing.T, dir, rule string) []cluster.Layer {
	t.Helper()
	for _, finding := range builtInFindings(t, dir) {
		if finding.Rule == rule {
			return slices.Sorted(slices.Values(finding.FixFrom))
		}
	}
	t.Fatalf("there is no %s finding", rule)
	return nil
}

func TestCheckSuggestsOnlyTheRepairsThatWork(t *testing.T) {
	t.Parallel()
	tests := []struct {
		name  string
		files linttest.Tree
		rule  string
		want  []cluster.Layer
	}{
		{
			name:  "the zone bug can be fixed from any layer",
			files: editedFixture("series/faulty/01"),
			rule:  "zone-mismatch",
			want:  []cluster.Layer{cluster.LayerCAPI, cluster.LayerCPMS, cluster.LayerMAPI},
		},
		{
			name:  "the repair from the ControlPlaneMachineSet would undo an edit",
			files: editedFixture("generations/vsphere-default", "inframachine.*master-0", `.spec.datastore = "/dc1/datastore/spare"`),
			rule:  "field-mismatch",
			want:  []cluster.Layer{cluster.LayerMAPI},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			got := suggestedLayers(t, test.files.WriteInto(t.TempDir()), test.rule)
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("suggested layers (-want +got):\n%s", diff)
			}
		})
	}
}

func TestCheckSuggestsNoRepairThatTheRunningMastersContradict(t *testing.T) {
	t.Parallel()
	files := editedFixture("generations/aws-default")
	for _, path := range files.Matching("^openshift/.*master-machines") {
		files["dump/"+filepath.Base(path)] = files[path]
	}
	files.Edit("^dump", `.metadata.uid = .metadata.name`)
	// The first master was built, and runs, in another zone than its manifest in openshift/ says.
	files.Edit("^dump.*-0|inframachine.*master-0", `(.. | select(tag == "!!str")) |= sub("us-east-1a", "us-east-1d")`)

	got := suggestedLayers(t, files.WriteInto(t.TempDir()), "zone-mismatch")
	if diff := cmp.Diff([]cluster.Layer{cluster.LayerCAPI}, got); diff != "" {
		t.Errorf("suggested layers (-want +got):\n%s", diff)
	}
}
