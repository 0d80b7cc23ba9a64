package checker_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/rules"
)

var layers = []cluster.Layer{cluster.LayerCAPI, cluster.LayerMAPI, cluster.LayerCPMS}

// fix gives the repair, and the errors that would remain or come.
func fix(t *testing.T, dir string, from cluster.Layer) (repair *checker.Fix, errors []string, err error) {
	t.Helper()
	run := checker.New(checker.Options{Rules: rules.All()})
	if repair, err = run.PlanFix(dir, from, false); err != nil {
		return nil, nil, err
	}
	for _, f := range slices.Concat(repair.NewErrors, linttest.Result(t, run).Findings) {
		if f.Severity == lint.Error {
			errors = append(errors, f.Rule+": "+f.Message)
		}
	}
	return repair, errors, nil
}

func lacksLayer(err error) bool {
	return err != nil && strings.Contains(err.Error(), "nothing to copy from")
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

func TestFixLeavesCorrectOutputAlone(t *testing.T) {
	t.Parallel()
	for _, dir := range glob(t, "../../fixtures/generations/*") {
		if strings.HasSuffix(dir, "vsphere-customised") {
			continue // it has an installer bug
		}
		for _, from := range layers {
			repair, _, err := fix(t, dir, from)
			if lacksLayer(err) {
				continue
			}
			if err != nil {
				t.Fatalf("%s, from %s: %v", dir, from, err)
			}
			if len(repair.Edits)+len(repair.Skipped) > 0 {
				t.Errorf("%s, from %s: %d files would change, and this is left: %v", dir, from, len(repair.Edits), repair.Skipped)
			}
		}
	}
}

func TestFixRepairsTheZoneBugFromEachLayer(t *testing.T) {
	t.Parallel()
	dirs := glob(t, "../../fixtures/series/faulty/*")
	if _, err := os.Stat("../../../shared"); err == nil {
		dirs = slices.Concat(dirs, glob(t, "../../../shared/corpus/aws-2024-12/*subnets*/0[1-4]"), glob(t, "../../../shared/offline/generations/ibmcloud/default/*"))
	} else {
		t.Log("../../shared is absent, so existing subnets and IBM Cloud are skipped")
	}
	for _, dir := range dirs {
		for _, from := range layers {
			_, errors, err := fix(t, dir, from)
			if lacksLayer(err) && strings.Contains(dir, "ibmcloud") {
				continue
			}
			if len(errors) > 0 || err != nil {
				t.Errorf("%s, from %s: %v %v", dir, from, err, errors)
			}
		}
	}
}

func TestFixMovesAMaster(t *testing.T) {
	const (
		owner, built = "cluster-api/machines/10_machine_*master-1.yaml", "cluster-api/machines/10_inframachine_*master-1.yaml"
		machine, set = "openshift/*master-machines-1.yaml", "openshift/*control-plane-machine-set.yaml"
	)
	for _, c := range []struct {
		fixture, file, old, new string
		from                    cluster.Layer
		// zone is where master-1 ends up, and left is why it does not.
		zone, left string
	}{
		{"aws-default", machine, "Zone: us-east-1b", "Zone: us-east-1f", "mapi", "us-east-1f", ""},
		{"aws-default", machine, "private-us-east-1b", "private-us-east-1f", "mapi", "us-east-1f", ""},
		{"aws-default", machine, "us-east-1b", "us-east-1a", "mapi", "us-east-1a", ""},
		{"aws-default", machine, "us-east-1b", "us-east-1a", "cpms", "", "also edited in the Machine"},
		{"aws-default", machine, "Zone: us-east-1b", "Zone: us-east-1z", "mapi", "", "set the subnet too"},
		{"aws-default", built, "us-east-1b", "us-east-1d", "capi", "us-east-1d", ""},
		{"aws-default", owner, "\nspec:", "\nspec:\n  failureDomain: us-east-1d", "capi", "us-east-1d", ""},
		{"aws-default", set, "Zone: us-east-1b", "Zone: us-east-1f", "cpms", "us-east-1f", ""},
		{"gcp-default", owner, "us-central1-b", "us-central1-f", "capi", "us-central1-f", ""},
		{"gcp-default", machine, "us-central1-b", "us-central1-a", "mapi", "us-central1-a", ""},
		{"gcp-default", set, "us-central1-b", "us-central1-f", "cpms", "us-central1-f", ""},
		{"azure-customised", built, `failureDomain: "1"`, `failureDomain: "2"`, "capi", "2", ""},
		{"azure-customised", owner, "\nspec:", "\nspec:\n  failureDomain: \"2\"", "capi", "2", ""},
		{"azure-customised", set, `zone: "1"`, `zone: "2"`, "cpms", "2", ""},
		{"azure-zoneless", machine, "      vmSize:", "      zone: \"2\"\n      vmSize:", "mapi", "", "the masters have different values"},
		{"ibmcloud-default", machine, "zone: us-south-2", "zone: us-south-3", "mapi", "us-south-3", ""},
		{"ibmcloud-default", built, "zone: us-south-2", "zone: us-south-3", "capi", "us-south-3", ""},
		{"openstack-customised", machine, "\n      availabilityZone: az", "\n      availabilityZone: xz", "mapi", "xz0", ""},
		{"vsphere-default", built, "-b", "-c", "capi", "fd-c", ""},
		{"vsphere-default", set, "        - name: fd-b\n", "", "cpms", "fd-c", ""},
		{"nutanix-default", machine, "name: fd-b", "name: fd-c", "mapi", "fd-c", ""},
		{"nutanix-default", built, "bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb", "aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa", "capi", "fd-a", ""},
	} {
		t.Run(c.fixture+" from "+string(c.from), func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "install")
			if err := os.CopyFS(dir, os.DirFS("../../fixtures/generations/"+c.fixture)); err != nil {
				t.Fatal(err)
			}
			path := glob(t, filepath.Join(dir, c.file))[0]
			text, _ := os.ReadFile(path)
			if err := os.WriteFile(path, []byte(strings.ReplaceAll(string(text), c.old, c.new)), 0o600); err != nil || !strings.Contains(string(text), c.old) {
				t.Fatalf("cannot replace %q: %v", c.old, err)
			}
			run := checker.New(checker.Options{Rules: rules.All()})
			repair, err := run.PlanFix(dir, c.from, false)
			if err != nil {
				t.Fatal(err)
			}
			if c.left != "" {
				if len(repair.Edits) > 0 || len(repair.Skipped) == 0 || !strings.Contains(repair.Skipped[0].Message, c.left) {
					t.Errorf("%d files would change, and this is left: %v", len(repair.Edits), repair.Skipped)
				}
				return
			}
			result := linttest.Result(t, run)
			master := result.Generations[0].ControlPlane[1]
			remaining := slices.DeleteFunc(slices.Concat(repair.NewErrors, result.Findings), func(f lint.Finding) bool { return f.Severity < lint.Error })
			if master.CAPIZone != c.zone || master.MAPIZone != c.zone || len(remaining)+len(repair.Skipped) > 0 {
				t.Errorf("%q gives %+v\n%v\n%v", c.new, master, repair.Skipped, remaining)
			}
		})
	}
}

func TestFixFailsOnALostRoundBesideItsGeneration(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(filepath.Join(dir, "01"), os.DirFS("../../fixtures/generations/aws-default")))
	must(0, os.Mkdir(filepath.Join(dir, "02"), 0o700))
	run := checker.New(checker.Options{Rules: rules.All()})
	must(run.PlanFix(dir, cluster.LayerCPMS, false))
	if problems := run.Result().Errors; len(problems) != 1 || filepath.Base(problems[0].File) != "02" {
		t.Errorf("got %v", problems)
	}
}

func TestFixWritesWhatTheOperatorSeesAsEqual(t *testing.T) {
	for _, c := range []struct {
		fixture, files, edit string
		from                 cluster.Layer
		want, unwanted       string
	}{
		{fixture: "powervs-default", files: "control-plane", edit: "del(@spec.processorType)", from: cluster.LayerCPMS, want: "processorType: Shared"},
		{fixture: "powervs-default", files: "master-machines|control-plane", edit: "del(@spec.memoryGiB)", from: cluster.LayerMAPI, want: "memoryGiB: 32\n"},
		{fixture: "openstack-default", files: "control-plane", edit: "@spec.tags = []", from: cluster.LayerCPMS, want: "flavor", unwanted: "tags: []"},
	} {
		files := linttest.ReadTree(fixturesDir + "/generations/" + c.fixture)
		files.Edit(c.files, c.edit)
		run := checker.New(checker.Options{Rules: []lint.Rule{ruleCalled("cpms-template-drift")}})
		fix := must(run.PlanFix(files.WriteInto(t.TempDir()), c.from, true))
		if findings := linttest.Result(t, run).Findings; len(findings) > 0 {
			t.Errorf("%s: after fix, %s", c.edit, findings[0].Message)
		}
		for _, edit := range fix.Edits {
			text := string(edit.After)
			isWrong := !strings.Contains(text, c.want) || c.unwanted != "" && strings.Contains(text, c.unwanted)
			if strings.Contains(edit.Path, "master-machines") && isWrong {
				t.Errorf("%s: %s is now:\n%s", c.edit, edit.Path, text)
			}
		}
	}
}

func ruleCalled(id string) lint.Rule {
	all := rules.All()
	return all[slices.IndexFunc(all, func(rule lint.Rule) bool { return rule.ID == id })]
}
