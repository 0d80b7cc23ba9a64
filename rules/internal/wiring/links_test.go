package wiring

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/rules/internal/ruletest"
)

func TestEveryLinkPassesAndFails(t *testing.T) {
	fixtures := ruletest.Generations(t)
	for _, fixture := range fixtures {
		g := fixture.AsRound()
		findings, checked := ruletest.Run(RoleMismatch, g)
		if !checked && len(g.Clusters[0].MAPIMasters()) > 0 {
			t.Errorf("%s: nothing was checked", fixture.Name)
		}
		for _, f := range findings {
			t.Errorf("%s: %s", fixture.Name, f.Message)
		}
	}
	for _, l := range links {
		fixture := defaultFixture(t, fixtures, l.platform)
		c := fixture.AsRound().Clusters[0]
		worker := c.Workers[0]
		path := worker.Spec.Path().String() + "." + l.mapi
		name := strings.Replace(l.masters[0], "<infraID>", c.InfraID, 1)
		edit := fmt.Sprintf("%s = %q", strings.ReplaceAll(path, "[]", "[0]"), name)
		want := "uses the " + l.what
		if slices.Contains(l.workers, l.masters[0]) {
			edit = "del(" + path + ")"
			want = "lacks the " + l.what
		}
		if !says(fixture.Edited(worker.Spec.Position().File, edit).AsRound(), want) {
			t.Errorf("after %s in %s, no finding says %q", edit, fixture.Name, want)
		}
	}
}

// defaultFixture returns a platform's default generation. For no platform, it returns the first.
func defaultFixture(t *testing.T, fixtures []ruletest.Generation, platform string) ruletest.Generation {
	t.Helper()
	for _, fixture := range fixtures {
		if strings.HasPrefix(fixture.Name, strings.ToLower(platform)) && strings.HasSuffix(fixture.Name, "-default") {
			return fixture
		}
	}
	t.Fatalf("%s has no default fixture", platform)
	return ruletest.Generation{}
}

func says(g *cluster.Generation, words string) bool {
	findings, _ := ruletest.Run(RoleMismatch, g)
	for _, f := range findings {
		if strings.Contains(f.Message, words) {
			return true
		}
	}
	return false
}
