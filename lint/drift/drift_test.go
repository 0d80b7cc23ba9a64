package drift_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/drift"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// editedCluster returns the model of a fixture in which a text was replaced in the one file that matches a pattern.
func editedCluster(t *testing.T, pattern, old, replacement string) *cluster.Cluster {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../fixtures/generations/aws-default")); err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(dir, pattern))
	if len(paths) != 1 {
		t.Fatalf("%s matches %v", pattern, paths)
	}
	text, err := os.ReadFile(paths[0])
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("%s does not have %q: %v", pattern, old, err)
	}
	if err := os.WriteFile(paths[0], []byte(strings.Replace(string(text), old, replacement, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	in := new(input.Loader).Load(input.Find([]string{dir}, input.FindOptions{})[0], "", input.KeepAll)
	return cluster.New(in, cluster.Options{}).Clusters[0]
}

// describe lists the differences that are not harmless. It fails the test if nothing was compared.
func describe(t *testing.T, comparison drift.Comparison) string {
	t.Helper()
	if comparison.Compared == 0 {
		t.Fatalf("nothing was compared: %v", comparison.Unknown)
	}
	var lines []string
	for _, d := range comparison.Differences {
		if !d.IsHarmless {
			lines = append(lines, fmt.Sprintf("%s: %s, not %s", d.Name, d.Have, d.Want))
		}
	}
	return strings.Join(lines, "; ")
}

func TestAnEditedMachineDiffersFromBothOtherLayers(t *testing.T) {
	c := editedCluster(t, "openshift/*master-machines-0.yaml", "m6i.xlarge", "m6i.2xlarge")
	edited := c.Masters[0]
	if got := describe(t, drift.BetweenLayers(edited)); got != "instance type: m6i.xlarge, not m6i.2xlarge" {
		t.Errorf("between the layers: %s", got)
	}
	if got := describe(t, drift.FromTemplate(edited.MAPI)); got != "instanceType: m6i.2xlarge, not m6i.xlarge" {
		t.Errorf("from the template: %s", got)
	}
	untouched := c.Masters[1]
	if got := describe(t, drift.BetweenLayers(untouched)) + describe(t, drift.FromTemplate(untouched.MAPI)); got != "" {
		t.Errorf("the other master differs: %s", got)
	}
}

func TestAPlaceholderIsUnknownAndNoDifference(t *testing.T) {
	c := editedCluster(t, "openshift/*master-machines-0.yaml", "m6i.xlarge", "${TYPE}")
	for _, comparison := range []drift.Comparison{drift.BetweenLayers(c.Masters[0]), drift.FromTemplate(c.Masters[0].MAPI)} {
		if got := describe(t, comparison); got != "" || !slices.Contains(comparison.Unknown, manifest.PlaceholderReason) {
			t.Errorf("the differences are %q, and the unknowns %v", got, comparison.Unknown)
		}
	}
}

func TestAFieldOutsideTheTableIsUnmapped(t *testing.T) {
	c := editedCluster(t, "cluster-api/machines/10_inframachine_*master-0.yaml", "\nspec:\n", "\nspec:\n  quantumMode: entangled\n")
	if fields := drift.Unmapped(c.Masters[0]); len(fields) != 1 || fields[0].Name() != "quantumMode" {
		t.Errorf("%d fields are unmapped", len(fields))
	}
	if fields := drift.Unmapped(c.Masters[1]); len(fields) != 0 {
		t.Errorf("%d fields of the other master are unmapped", len(fields))
	}
}
