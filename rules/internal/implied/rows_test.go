package implied

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/sample"
)

// findings judges one row alone, as in what repeat has just generated.
func findings(r *row, g *cluster.Generation) []lint.Finding {
	rule := NotApplied
	rule.Check = func(p *lint.Pass, g *cluster.Generation) {
		(&judge{Pass: p, facts: factsOf(g), isUncut: g.Extent == cluster.Whole}).judgeRow(r)
	}
	found, _ := sample.Run(rule, g) // a row applies to only some fixtures
	return found
}

// spoiler is a yq expression that takes a holder's values away, or gives it one that nothing calls for.
func spoiler(r *row, root *manifest.Node) string {
	bare := r.field
	bare.fallback = ""
	start := strings.TrimSuffix(root.Path().String(), ".") + "."
	switch hasValue := len(bare.read(root, "demo-")) > 0; {
	case bare.key != "" && hasValue:
		return fmt.Sprintf(`.data.config |= sub("%s", "gone")`, bare.key)
	case bare.key != "":
		return fmt.Sprintf(`.data.config += "\n%s = %s"`, bare.key, slices.Concat(bare.among, []string{"other"})[0])
	case hasValue && r.field.fallback == "" && bare.paths[0] != "":
		return "del(" + start + strings.Join(bare.paths, ", "+start) + ")"
	}
	path := start + strings.ReplaceAll(bare.paths[0], "[]", "[0]")
	value := slices.Concat(bare.among, []string{"other"})[0]
	var edits []string
	for _, field := range regexp.MustCompile(`{(.*?)}`).FindAllStringSubmatch(bare.form, -1) {
		edits = append(edits, fmt.Sprintf("%s.%s = %q", strings.TrimSuffix(path, "."), strings.ReplaceAll(field[1], "[]", "[0]"), value))
	}
	switch {
	case bare.filter[0] != "":
		edits = append(edits, fmt.Sprintf("%s.%s = %q", path, strings.ReplaceAll(bare.filter[0], "[]", "[0]"), bare.filter[1]))
	case bare.isEntries:
		edits = append(edits, path+`.other = "other"`)
	case edits == nil:
		edits = append(edits, fmt.Sprintf("%s = %q", path, value))
	}
	return strings.Join(edits, " | ")
}

// withSettings gives a fixture once for each entry of settings.yaml that fits it.
func withSettings(fixture sample.Generation, platform string) (all []*cluster.Generation) {
	settings := sample.Must(manifest.ParseSettings("settings", sample.Must(os.ReadFile("testdata/settings.yaml"))))
	for _, entry := range slices.Concat(settings.Key("any").Items(), settings.Key(platform).Items()) {
		place := "."
		if !strings.HasPrefix(entry.Path().String(), ".any") {
			place = ".platform." + platform
		}
		overlay := fmt.Sprintf(`.data["install-config"] |= (from_yaml | %s *= (%q | from_yaml) | to_yaml)`, place, entry.YAML())
		all = append(all, fixture.Edited("manifests/cluster-config.yaml", overlay).Fresh())
	}
	return all
}

// These rows need more than one edit to fail, and have cases of their own in fixtures/cases.
func hasOwnCase(r *row) bool { return r.excuse != nil || r.field.name() == "spec.channel" }

// Each row passes on real output. It fails once its field is spoilt, or the config has a setting that the output lacks.
func TestEveryRowPassesAndFails(t *testing.T) {
	failed := map[*row]bool{}
	for _, fixture := range sample.Generations(t) {
		g := fixture.Fresh()
		platform := g.Clusters[0].Config.Platform().Name()
		changed := withSettings(fixture, platform)
		for _, rows := range tablesFor(platform) {
			for i := range rows {
				r := &rows[i]
				for _, f := range findings(r, g) {
					t.Errorf("%s: %s", fixture.Name, f.Message)
				}
				if failed[r] {
					continue
				}
				tries := slices.Clone(changed)
				if holders := r.in.find(factsOf(g)); holders != nil {
					root := holders[0].roots[0]
					tries = append(tries, fixture.Edited(root.Position().File, spoiler(r, root)).Fresh())
				}
				failed[r] = slices.ContainsFunc(tries, func(g *cluster.Generation) bool { return len(findings(r, g)) > 0 })
			}
		}
	}
	for r, hasFailed := range failed {
		if !hasFailed && !hasOwnCase(r) {
			t.Errorf("this row never fails: %s, %s: %s", r.in.name, r.field, r.want)
		}
	}
	for _, table := range tables {
		if _, isTried := failed[&table.rows()[0]]; !isTried {
			t.Errorf("no fixture is for %s", table.name)
		}
	}
}
