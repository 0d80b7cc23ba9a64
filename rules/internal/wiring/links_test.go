package wiring

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/rules/internal/sample"
)

func TestEveryLinkPassesAndFails(t *testing.T) {
	fixtures := sample.Generations(t)
	for _, fixture := range fixtures {
		g := fixture.Fresh()
		findings, checked := sample.Run(RoleMismatch, g)
		if !checked && len(g.Clusters[0].MAPIMasters()) > 0 {
			t.Errorf("%s: nothing was checked", fixture.Name)
		}
		for _, f := range findings {
			t.Errorf("%s: %s", fixture.Name, f.Message)
		}
	}
	for _, l := range links {
		fixture := fixtures[slices.IndexFunc(fixtures, func(g sample.Generation) bool {
			return strings.HasPrefix(g.Name, strings.ToLower(l.platform)) && strings.HasSuffix(g.Name, "-default")
		})]
		c := fixture.Fresh().Clusters[0]
		worker := c.Workers[0]
		path := worker.Spec.Path().String() + "." + l.mapi
		name := strings.Replace(l.masters[0], "<infraID>", c.InfraID, 1)
		edit, want := fmt.Sprintf("%s = %q", strings.ReplaceAll(path, "[]", "[0]"), name), "its "+l.what
		if slices.Contains(l.workers, l.masters[0]) {
			edit, want = "del("+path+")", "lacks the "+l.what
		}
		if !says(fixture.Edited(worker.Spec.Position().File, edit).Fresh(), want) {
			t.Errorf("after %s in %s, no finding says %q", edit, fixture.Name, want)
		}
	}
}

func says(g *cluster.Generation, words string) bool {
	findings, _ := sample.Run(RoleMismatch, g)
	return slices.ContainsFunc(findings, func(f lint.Finding) bool { return strings.Contains(f.Message, words) })
}
