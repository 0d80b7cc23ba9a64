package repair

import (
	"os"
	"testing"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
)

// If this fails, a row is missing from a table's BootstrapDiffers, and fix would report conflicts in files that nobody edited.
func TestNoEditIsInferredInInstallerOutput(t *testing.T) {
	paths := []string{"../../fixtures/generations"}
	if _, err := os.Stat("../../shared"); err == nil {
		paths = append(paths, "../../shared/corpus")
	} else {
		t.Log("../shared is absent, so only the fixtures are checked")
	}
	var loader input.Loader
	compared := 0
	for _, source := range input.Find(paths, input.FindOptions{}) {
		set := loader.Load(source, "", input.KeepAll)
		if set.Dir == "" {
			continue
		}
		c := cluster.New(set, cluster.Options{}).Clusters[0]
		for i := range c.Table.Rows {
			row := &c.Table.Rows[i]
			if c.Table.IsZonal(row) || !bootstrapShowsOriginal(c, row) {
				continue
			}
			compared++
			if len(differencesIn(row, c.Masters[0].CAPI, c.Bootstrap)) > 0 {
				t.Errorf("%s: master-0 and the bootstrap machine differ in %s", set.Dir, row.Name)
			}
		}
	}
	if compared == 0 {
		t.Error("no row was compared")
	}
}
