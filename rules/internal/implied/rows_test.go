package implied

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/ruletest"
)

// findings checks one row alone.
func findings(r *row, g *cluster.Generation) []lint.Finding {
	rule := NotApplied
	rule.Check = func(p *lint.Pass, g *cluster.Generation) { newRowChecker(p, g).check(r) }
	found, _ := ruletest.Run(rule, g) // a row applies to only some fixtures
	return found
}

// keptValues are values that the rows with Only look for. A test cannot ask a step what it keeps, so it tries each.
var keptValues = []string{
	"true", "None", "Internal", "External", "Disabled", "ClusterHosted", "UserManaged", "nosmt", "ip=dhcp,dhcp6", "privateZone",
}

// breakingEdit returns a yq expression that takes a row's values out of an object, or gives it one that nothing implies.
func breakingEdit(r *row, s *scope, root *manifest.Node) string {
	field := r.fields.Fields[0]
	hasValue := !r.fields.Select(s, root).Omitted
	value := "other"
	for _, candidate := range keptValues {
		if r.fields.Apply(s, value) == "" {
			value = candidate
		}
	}

	if key := field.Label; key != "" {
		if hasValue {
			return fmt.Sprintf(`.data.config |= sub("%s", "gone")`, key[strings.LastIndex(key, ".")+1:])
		}
		return fmt.Sprintf(`.data.config += "\n%s = %s"`, key, value)
	}
	if hasValue && len(r.fields.Defaults) == 0 && field.Path != "" {
		var paths []string
		for _, f := range r.fields.Fields {
			paths = append(paths, append(root.Path(), fieldpath.Parse(f.Path)...).String())
		}
		return "del(" + strings.Join(paths, ", ") + ")"
	}

	paths := []string{field.Path}
	if field.Template != "" {
		paths = r.fields.Paths()
	} else if field.Entries {
		paths = []string{field.Path + ".other"}
	}
	var edits []string
	for _, path := range paths {
		inFirstItems := fieldpath.Parse(strings.ReplaceAll(path, "[]", "[0]"))
		edits = append(edits, fmt.Sprintf("%s = %q", append(root.Path(), inFirstItems...), value))
	}
	return strings.Join(edits, " | ")
}

// withSettings returns a fixture once for each entry of settings.yaml that fits it.
func withSettings(fixture ruletest.Generation, platform string) (all []*cluster.Generation) {
	settings := ruletest.Must(manifest.ParseSettings("settings", ruletest.Must(os.ReadFile("testdata/settings.yaml"))))
	for _, entry := range slices.Concat(settings.Key("any").Items(), settings.Key(platform).Items()) {
		place := "."
		if entry.Parent().Name() != "any" {
			place = ".platform." + platform
		}
		overlay := fmt.Sprintf(`.data["install-config"] |= (from_yaml | %s *= (%q | from_yaml) | to_yaml)`, place, entry.YAML())
		all = append(all, fixture.Edited("manifests/cluster-config.yaml", overlay).AsRound())
	}
	return all
}

// hasOwnCase reports whether a row needs more than one edit to fail, and so has a case of its own in fixtures/cases.
func hasOwnCase(r *row) bool {
	isOfHostGroups := r.target.name == "VSphereFailureDomain" || r.target.name == "VSphereDeploymentZone"
	isOfZoneID := r.target.name == "DNS" && len(r.fields.Fields) == 1 && strings.HasSuffix(nameOf(r.fields), "Zone.id")
	return r.installerBug != nil || nameOf(r.fields) == "spec.channel" || isOfHostGroups || isOfZoneID
}

// canFail reports whether a row fails once its field is broken in a fixture, or else in one of the other generations.
func canFail(r *row, fixture ruletest.Generation, s *scope, others []*cluster.Generation) bool {
	for _, g := range others {
		if len(findings(r, g)) > 0 {
			return true
		}
	}
	root := r.target.firstRoot(s)
	if root == nil {
		return false
	}
	broken := fixture.Edited(root.Position().File, breakingEdit(r, s, root)).AsRound()
	return len(findings(r, broken)) > 0
}

// Each row passes on real output. It fails once its field is broken, or the config has a setting that the output lacks.
func TestEveryRowPassesAndFails(t *testing.T) {
	failed := map[*row]bool{}
	for _, fixture := range ruletest.Generations(t) {
		g := fixture.AsRound()
		platform := g.Clusters[0].Config.Platform().Name()
		changed := withSettings(fixture, platform)
		for _, rows := range tablesFor(platform) {
			for i := range rows {
				r := &rows[i]
				for _, f := range findings(r, g) {
					t.Errorf("%s: %s", fixture.Name, f.Message)
				}
				if !failed[r] {
					failed[r] = canFail(r, fixture, newScope(g), changed)
				}
			}
		}
	}
	for r, hasFailed := range failed {
		if !hasFailed && !hasOwnCase(r) {
			t.Errorf("this row never fails: %s, %s", r.target.name, r.fields)
		}
	}
	for _, table := range tables {
		if _, isTried := failed[&table.rows()[0]]; !isTried {
			t.Errorf("no fixture is for %s", table.name)
		}
	}
}

func TestTheRuleDeclaresEveryTarget(t *testing.T) {
	rows := commonTable()
	for _, table := range tables {
		rows = slices.Concat(rows, table.rows())
	}
	for i := range rows {
		target := rows[i].target
		object := &manifest.Object{Identity: manifest.Identity{Group: target.filter.Group, Kind: target.filter.Kind}}
		if target.machines == nil && !object.InMachineGroup() && !manifest.MatchesAny(NotApplied.Reads, object) {
			t.Errorf("Reads lacks %s", target.name)
		}
	}
}

func TestASettingThatIsFalseMeansWhatLeavingItOutDoes(t *testing.T) {
	const edit = `.data["install-config"] |= (from_yaml | .platform.aws.bestEffortDeleteIgnition = false | to_yaml)`
	for _, fixture := range ruletest.Generations(t) {
		if fixture.Name != "aws-default" {
			continue
		}
		found, checked := ruletest.Run(NotApplied, fixture.Edited("manifests/cluster-config.yaml", edit).AsRound())
		if !checked || len(found) > 0 {
			t.Errorf("checked is %v, and the findings are %v", checked, found)
		}
		return
	}
	t.Fatal("there is no fixture aws-default")
}
