package rules_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/sample"
)

// changes lists a comparison's entries as "category field".
func changes(t *testing.T, c *diff.Comparison) []string {
	t.Helper()
	if len(c.Errors) > 0 {
		t.Fatalf("could not compare: %+v", c.Errors)
	}
	var lines []string
	for category, list := range map[string][]diff.Change{"changed": c.Changed, "started": c.StartedVarying, "stopped": c.StoppedVarying, "varying": c.Varying, "inconclusive": c.Inconclusive} {
		for _, change := range list {
			if change.OrderOnly {
				change.Field += " (order)"
			}
			lines = append(lines, category+" "+change.Field)
		}
	}
	return slices.Sorted(slices.Values(lines))
}

func compareTrees(t *testing.T, before, after tree) []string {
	t.Helper()
	return changes(t, checker.Compare(t.Context(), before.writeTo(t.TempDir()), after.writeTo(t.TempDir()), nil))
}

func TestRenamingAndReorderingChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, dir := range must(filepath.Glob(fixtures + "/generations/*")) {
		original := readTree(dir)
		old, fresh := original.infraID(), fmt.Sprintf("demo-q%04d", random.IntN(10000))
		rename := strings.NewReplacer(old, fresh, strings.ReplaceAll(old, "-", "_"), strings.ReplaceAll(fresh, "-", "_"))

		paths := slices.Sorted(maps.Keys(original))
		random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
		shuffled := tree{}
		for i, path := range paths {
			shuffled[fmt.Sprintf("%s/%d.yaml", filepath.Dir(path), i)] = rename.Replace(original[path])
		}
		if got := compareTrees(t, original, shuffled); len(got) > 0 {
			t.Errorf("%s: %q", dir, got)
		}
		before, after := verdicts(check(t, dir)), verdicts(check(t, shuffled.writeTo(t.TempDir())))
		if !slices.Equal(before, after) {
			t.Errorf("%s: the findings changed from %q to %q", dir, before, after)
		}
	}
}

func TestOneChangedValueIsReportedAtItsPath(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	generations := must(filepath.Glob(fixtures + "/generations/*"))
	for range 150 {
		dir := generations[random.IntN(len(generations))]
		files := readTree(dir)
		// The ClusterVersion's spec holds a masked value.
		paths := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(path string) bool { return strings.Contains(path, "cvo-") })
		path := paths[random.IntN(len(paths))]
		leaves := leavesOf(must(manifest.Parse(path, []byte(files[path])))[0].Root.Key("spec"))
		if len(leaves) == 0 {
			continue
		}
		leaf := leaves[random.IntN(len(leaves))]
		files.edit("^"+path+"$", leaf.Path().String()+" = "+anotherValue(leaf))
		want := "changed " + strings.ReplaceAll(leaf.Path().String(), files.infraID(), "<infraID>")
		if got := changes(t, checker.Compare(t.Context(), dir, files.writeTo(t.TempDir()), nil)); !slices.Equal(got, []string{want}) {
			t.Errorf("%s/%s: got %q, want %q", dir, path, got, want)
		}
	}
}

func TestCompareSortsChangesFromNoise(t *testing.T) {
	allVarying := []string{"varying bootstrap placement", "varying control-plane placement", "varying worker placement"}
	for _, c := range []struct {
		name          string
		before, after ruleCase
		want          []string
	}{
		{
			"the fix", ruleCase{From: "series/faulty"}, ruleCase{From: "series/fixed"},
			[]string{"inconclusive bootstrap placement", "stopped control-plane placement", "varying worker placement"},
		},
		{
			"the fix reverted", ruleCase{From: "series/fixed"}, ruleCase{From: "series/faulty"},
			[]string{"inconclusive bootstrap placement", "started control-plane placement", "varying worker placement"},
		},
		{
			"one generation cannot show that its placement varies", ruleCase{From: "series/fixed/05"}, ruleCase{From: "series/fixed", Remove: "^05/"},
			[]string{"varying worker placement"},
		},
		{
			"more workers, behind a placement that varies", ruleCase{From: "series/fixed"},
			ruleCase{From: "series/fixed", Edit: [][]string{{"worker-machineset-0", ".spec.replicas += 1"}}},
			[]string{"changed worker count", "varying worker placement"},
		},
		{
			"all workers in one zone, which varies", ruleCase{From: "series/fixed"},
			ruleCase{From: "series/fixed", Edit: [][]string{{"worker-machineset", ".spec.replicas = 0"}, {"worker-machineset-0", ".spec.replicas = 3"}}},
			[]string{"changed worker spread", "varying worker placement"},
		},
		{
			"every master in a public subnet", ruleCase{From: "series/faulty"},
			ruleCase{From: "series/faulty", Edit: [][]string{{"inframachine.*master", `.spec.subnet.filters[0].values[0] |= sub("private", "public")`}}},
			append([]string{"changed .spec.subnet.filters[0].values[0]"}, allVarying...),
		},
		{
			"lost failure domains", ruleCase{From: "series/faulty"},
			ruleCase{From: "series/faulty", Edit: [][]string{{"control-plane", "del(@domains)"}}},
			append([]string{"changed .spec.template.machines_v1beta1_machine_openshift_io.failureDomains", "changed control-plane spread"}, allVarying...),
		},
		{
			"two sides that vary, and share no value",
			ruleCase{From: "series/sound", Edit: [][]string{{"0[12]/.*machineset-0", `@spec.instanceType = "a"`}}},
			ruleCase{From: "series/sound", Edit: [][]string{{"machineset-0", `@spec.instanceType = "b"`}, {"01/.*machineset-0", `@spec.instanceType = "c"`}}},
			[]string{"changed .spec.template.spec.providerSpec.value.instanceType"},
		},
		{
			"one odd round in five", ruleCase{From: "series/sound"},
			ruleCase{From: "series/sound", Edit: [][]string{{"01/.*machineset-0", `@spec.instanceType = "a"`}}},
			[]string{"inconclusive .spec.template.spec.providerSpec.value.instanceType"},
		},
		{
			"a number that became text", ruleCase{From: "series/sound/01"},
			ruleCase{From: "series/sound/01", Edit: [][]string{{"machineset-0", ".spec.replicas |= to_string"}}},
			[]string{"changed .spec.replicas"},
		},
		{
			"an order alone", ruleCase{From: "generations/aws-customised"},
			ruleCase{From: "generations/aws-customised", Edit: [][]string{{"master-machines", "@spec.tags |= reverse"}}},
			[]string{"changed .spec.providerSpec.value.tags (order)"},
		},
		{
			"an item put in front", ruleCase{From: "generations/aws-customised"},
			ruleCase{From: "generations/aws-customised", Edit: [][]string{{"master-machines", `@spec.tags |= [{"name": "a", "value": "b"}] + .`}}},
			[]string{"changed .spec.providerSpec.value.tags[0]"},
		},
		{
			"inside the install-config", ruleCase{From: "generations/none"},
			ruleCase{From: "generations/none", Edit: [][]string{{"cluster-config", `@config .publish = "Internal"`}}},
			[]string{`changed .data["install-config"] | from_yaml | .publish`},
		},
		{
			"generated MAC addresses", ruleCase{From: "generations/baremetal-default"},
			ruleCase{From: "generations/baremetal-default", Edit: [][]string{{"cluster-config", `@config .platform.baremetal.externalMACAddress = "52:54:00:01:02:03"`}}},
			nil,
		},
		{
			"Nutanix numbers its sets at random", ruleCase{From: "generations/nutanix-default"},
			ruleCase{From: "generations/nutanix-default", Edit: [][]string{
				{"machineset-0", `(.. | select(tag == "!!str")) |= sub("worker-0", "worker-1")`},
				{"machineset-1", `(.. | select(tag == "!!str")) |= sub("worker-1", "worker-0")`},
			}},
			nil,
		},
	} {
		if got := compareTrees(t, c.before.build(), c.after.build()); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestDeeplyNestedListsCanBeCompared(t *testing.T) {
	nested := func(leaf string) tree {
		files := readTree(fixtures + "/generations/none")
		files["manifests/deep.yaml"] = "apiVersion: example.com/v1\nkind: Deep\nspec: " + strings.Repeat("[", 60) + leaf + strings.Repeat("]", 60)
		return files
	}
	if got, want := compareTrees(t, nested("1"), nested("2")), "changed .spec"+strings.Repeat("[0]", 60); !slices.Equal(got, []string{want}) {
		t.Errorf("got %q", got)
	}
}

func TestANewSetShowsThoughItsZoneVaries(t *testing.T) {
	before := readTree(fixtures + "/series/fixed")
	after := maps.Clone(before)
	for i, round := range []string{"01", "02", "03", "04", "05"} {
		set := before[fmt.Sprintf("%s/openshift/99_openshift-cluster-api_worker-machineset-%d.yaml", round, i)]
		after[round+"/openshift/gpu.yaml"] = sample.YQ(`.metadata.name |= sub("-worker-", "-gpu-") | .spec.replicas = 0`, set)
	}
	if got := compareTrees(t, before, after); !slices.Equal(got, []string{"changed worker sets", "varying worker placement"}) {
		t.Errorf("got %q", got)
	}
}

// TestAnExistingSubnetIsComparedWithinItsZone uses subnet ids, which say nothing of their zone.
func TestAnExistingSubnetIsComparedWithinItsZone(t *testing.T) {
	withIDs := func(first int) tree {
		files := readTree(fixtures + "/series/faulty")
		files.edit("master-machines", fmt.Sprintf(`@spec |= (.subnet = {"id": "subnet-%d" + (.placement.availabilityZone | sub("us-east-1", ""))})`, first))
		return files
	}
	const changed = "changed .spec.providerSpec.value.subnet.id"
	if got := compareTrees(t, withIDs(1), withIDs(2)); !slices.Contains(got, changed) {
		t.Errorf("other subnets: got %q", got)
	}
	firstHalf, secondHalf := ruleCase{Files: withIDs(1), Only: "^0[1-5]"}, ruleCase{Files: withIDs(1), Remove: "^0[1-5]"}
	if got := compareTrees(t, firstHalf.build(), secondHalf.build()); slices.Contains(got, changed) {
		t.Errorf("the same subnets: got %q", got)
	}
}
