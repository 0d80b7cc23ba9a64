package checker_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// changes lists a comparison's entries as "category field".
func changes(t *testing.T, c *diff.Comparison) []string {
	t.Helper()
	if len(c.Errors) > 0 {
		t.Fatalf("could not compare: %+v", c.Errors)
	}
	var lines []string
	categories := map[string][]diff.Change{
		"changed":      c.Changed,
		"started":      c.StartedVarying,
		"stopped":      c.StoppedVarying,
		"varying":      c.Varying,
		"inconclusive": c.Inconclusive,
	}
	for category, list := range categories {
		for _, change := range list {
			if change.OrderOnly {
				change.Field += " (order)"
			}
			lines = append(lines, category+" "+change.Field)
		}
	}
	return slices.Sorted(slices.Values(lines))
}

func compareTrees(t *testing.T, before, after linttest.Tree) []string {
	t.Helper()
	return changes(t, checker.Compare(t.Context(), before.WriteInto(t.TempDir()), after.WriteInto(t.TempDir()), nil))
}

func TestRenamingAndReorderingChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, dir := range must(filepath.Glob(fixturesDir + "/generations/*")) {
		original := linttest.ReadTree(dir)
		old := original.InfraID()
		fresh := fmt.Sprintf("demo-q%04d", random.IntN(10000))
		rename := strings.NewReplacer(old, fresh, strings.ReplaceAll(old, "-", "_"), strings.ReplaceAll(fresh, "-", "_"))

		paths := slices.Sorted(maps.Keys(original))
		shuffled := linttest.Tree{}
		for i, position := range random.Perm(len(paths)) {
			path := paths[position]
			shuffled[fmt.Sprintf("%s/%d.yaml", filepath.Dir(path), i)] = rename.Replace(original[path])
		}
		if got := compareTrees(t, original, shuffled); len(got) > 0 {
			t.Errorf("%s: %q", dir, got)
		}
		before := findingKeys(t, dir)
		// The bootstrap does open a few files by name.
		after := slices.DeleteFunc(findingKeys(t, shuffled.WriteInto(t.TempDir())), func(key string) bool { return strings.Contains(key, "file-not-installed") })
		if !slices.Equal(before, after) {
			t.Errorf("%s: the findings changed from %q to %q", dir, before, after)
		}
	}
}

func TestOneChangedValueIsReportedAtItsPath(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	generations := must(filepath.Glob(fixturesDir + "/generations/*"))
	for range 150 {
		dir := generations[random.IntN(len(generations))]
		files := linttest.ReadTree(dir)
		// The ClusterVersion's spec holds a masked value.
		var paths []string
		for _, path := range slices.Sorted(maps.Keys(files)) {
			if !strings.Contains(path, "cvo-") {
				paths = append(paths, path)
			}
		}
		path := paths[random.IntN(len(paths))]
		leaves := leavesOf(must(manifest.Parse(path, []byte(files[path])))[0].Root.Key("spec"))
		if len(leaves) == 0 {
			continue
		}
		leaf := leaves[random.IntN(len(leaves))]
		files.Edit("^"+path+"$", leaf.Path().String()+" = "+anotherValue(leaf))
		want := "changed " + strings.ReplaceAll(leaf.Path().String(), files.InfraID(), "<infraID>")
		if got := changes(t, checker.Compare(t.Context(), dir, files.WriteInto(t.TempDir()), nil)); !slices.Equal(got, []string{want}) {
			t.Errorf("%s/%s: got %q, want %q", dir, path, got, want)
		}
	}
}

func TestCompareSortsChangesFromNoise(t *testing.T) {
	allVarying := []string{"varying bootstrap placement", "varying control-plane placement", "varying worker placement"}
	for _, c := range []struct {
		name          string
		before, after linttest.Tree
		want          []string
	}{
		{
			name:   "the fix",
			before: editedFixture("series/faulty"),
			after:  editedFixture("series/fixed"),
			want:   []string{"inconclusive bootstrap placement", "stopped control-plane placement", "varying worker placement"},
		},
		{
			name:   "the fix reverted",
			before: editedFixture("series/fixed"),
			after:  editedFixture("series/faulty"),
			want:   []string{"inconclusive bootstrap placement", "started control-plane placement", "varying worker placement"},
		},
		{
			name:   "one generation cannot show that its placement varies",
			before: editedFixture("series/fixed/05"),
			after:  editedFixture("series/fixed").Without("^05/"),
			want:   []string{"varying worker placement"},
		},
		{
			name:   "more workers, behind a placement that varies",
			before: editedFixture("series/fixed"),
			after: editedFixture("series/fixed",
				"worker-machineset-0", ".spec.replicas += 1",
			),
			want: []string{"changed worker count", "varying worker placement"},
		},
		{
			name:   "all workers in one zone, which varies",
			before: editedFixture("series/fixed"),
			after: editedFixture("series/fixed",
				"worker-machineset", ".spec.replicas = 0",
				"worker-machineset-0", ".spec.replicas = 3",
			),
			want: []string{"changed worker spread", "varying worker placement"},
		},
		{
			name:   "every master in a public subnet",
			before: editedFixture("series/faulty"),
			after: editedFixture("series/faulty",
				"inframachine.*master", `.spec.subnet.filters[0].values[0] |= sub("private", "public")`,
			),
			want: append([]string{"changed .spec.subnet.filters[0].values[0]"}, allVarying...),
		},
		{
			name:   "lost failure domains",
			before: editedFixture("series/faulty"),
			after: editedFixture("series/faulty",
				"control-plane", "del(@domains)",
			),
			want: append([]string{"changed .spec.template.machines_v1beta1_machine_openshift_io.failureDomains", "changed control-plane spread"}, allVarying...),
		},
		{
			name: "two sides that vary, and share no value",
			before: editedFixture("series/sound",
				"0[12]/.*machineset-0", `@spec.instanceType = "a"`,
			),
			after: editedFixture("series/sound",
				"machineset-0", `@spec.instanceType = "b"`,
				"01/.*machineset-0", `@spec.instanceType = "c"`,
			),
			want: []string{"changed .spec.template.spec.providerSpec.value.instanceType"},
		},
		{
			name:   "one odd round in five",
			before: editedFixture("series/sound"),
			after: editedFixture("series/sound",
				"01/.*machineset-0", `@spec.instanceType = "a"`,
			),
			want: []string{"inconclusive .spec.template.spec.providerSpec.value.instanceType"},
		},
		{
			name:   "a number that became text",
			before: editedFixture("series/sound/01"),
			after: editedFixture("series/sound/01",
				"machineset-0", ".spec.replicas |= to_string",
			),
			want: []string{"changed .spec.replicas"},
		},
		{
			name:   "an order alone",
			before: editedFixture("generations/aws-customised"),
			after: editedFixture("generations/aws-customised",
				"master-machines", "@spec.tags |= reverse",
			),
			want: []string{"changed .spec.providerSpec.value.tags (order)"},
		},
		{
			name:   "an item put in front",
			before: editedFixture("generations/aws-customised"),
			after: editedFixture("generations/aws-customised",
				"master-machines", `@spec.tags |= [{"name": "a", "value": "b"}] + .`,
			),
			want: []string{"changed .spec.providerSpec.value.tags[0]"},
		},
		{
			name:   "inside the install-config",
			before: editedFixture("generations/none"),
			after: editedFixture("generations/none",
				"cluster-config", `@config .publish = "Internal"`,
			),
			want: []string{`changed .data["install-config"] | from_yaml | .publish`},
		},
		{
			name:   "generated MAC addresses",
			before: editedFixture("generations/baremetal-default"),
			after: editedFixture("generations/baremetal-default",
				"cluster-config", `@config .platform.baremetal.externalMACAddress = "52:54:00:01:02:03"`,
			),
			want: nil,
		},
		{
			name:   "Nutanix numbers its sets at random",
			before: editedFixture("generations/nutanix-default"),
			after: editedFixture("generations/nutanix-default",
				"machineset-0", `(.. | select(tag == "!!str")) |= sub("worker-0", "worker-1")`,
				"machineset-1", `(.. | select(tag == "!!str")) |= sub("worker-1", "worker-0")`,
			),
			want: nil,
		},
	} {
		if got := compareTrees(t, c.before, c.after); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestDeeplyNestedListsCanBeCompared(t *testing.T) {
	nested := func(leaf string) linttest.Tree {
		files := linttest.ReadTree(fixturesDir + "/generations/none")
		files["manifests/deep.yaml"] = "apiVersion: example.com/v1\nkind: Deep\nspec: " + strings.Repeat("[", 60) + leaf + strings.Repeat("]", 60)
		return files
	}
	if got, want := compareTrees(t, nested("1"), nested("2")), "changed .spec"+strings.Repeat("[0]", 60); !slices.Equal(got, []string{want}) {
		t.Errorf("got %q", got)
	}
}

func TestANewSetShowsThoughItsZoneVaries(t *testing.T) {
	before := linttest.ReadTree(fixturesDir + "/series/fixed")
	after := maps.Clone(before)
	for i, round := range []string{"01", "02", "03", "04", "05"} {
		set := before[fmt.Sprintf("%s/openshift/99_openshift-cluster-api_worker-machineset-%d.yaml", round, i)]
		after[round+"/openshift/gpu.yaml"] = linttest.YQ(`.metadata.name |= sub("-worker-", "-gpu-") | .spec.replicas = 0`, set)
	}
	if got := compareTrees(t, before, after); !slices.Equal(got, []string{"changed worker sets", "varying worker placement"}) {
		t.Errorf("got %q", got)
	}
}

// TestAnExistingSubnetIsComparedWithinItsZone uses subnet ids, which say nothing of their zone.
func TestAnExistingSubnetIsComparedWithinItsZone(t *testing.T) {
	withIDs := func(first int) linttest.Tree {
		files := linttest.ReadTree(fixturesDir + "/series/faulty")
		const useID = `@spec |= (.subnet = {"id": "subnet-%d" + (.placement.availabilityZone | sub("us-east-1", ""))})`
		files.Edit("master-machines", fmt.Sprintf(useID, first))
		return files
	}
	const changed = "changed .spec.providerSpec.value.subnet.id"
	if got := compareTrees(t, withIDs(1), withIDs(2)); !slices.Contains(got, changed) {
		t.Errorf("other subnets: got %q", got)
	}
	firstHalf := withIDs(1).Without("^(0[6-9]|10)")
	secondHalf := withIDs(1).Without("^0[1-5]")
	if got := compareTrees(t, firstHalf, secondHalf); slices.Contains(got, changed) {
		t.Errorf("the same subnets: got %q", got)
	}
}

func leavesOf(node *manifest.Node) (leaves []*manifest.Node) {
	if node.IsScalar() {
		return []*manifest.Node{node}
	}
	for _, child := range node.Children() {
		leaves = append(leaves, leavesOf(child)...)
	}
	return leaves
}

// anotherValue returns a yq literal of the same type as a leaf, with a different value.
func anotherValue(leaf *manifest.Node) string {
	number, isNumber := leaf.Int()
	switch {
	case isNumber:
		return strconv.Itoa(number + 1)
	case leaf.Text() == "true":
		return "false"
	case leaf.Text() == "false":
		return "true"
	}
	return strconv.Quote(leaf.Text() + "9")
}

// findingKeys lists the findings in a directory as "severity rule subject", sorted.
func findingKeys(t *testing.T, dir string) []string {
	t.Helper()
	var keys []string
	for _, f := range builtInFindings(t, dir) {
		keys = append(keys, fmt.Sprint(f.Severity, " ", f.Rule, " ", f.Subject))
	}
	slices.Sort(keys)
	return keys
}
