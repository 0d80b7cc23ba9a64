package rules_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/rules"
)

func checkFindingsAreWhole(t *testing.T, result *checker.Result) {
	t.Helper()
	for _, f := range result.Findings {
		if f.Message == "" || f.Subject == "" || f.File == "" || f.Line < 1 {
			t.Errorf("a finding lacks its message, subject or place: %+v", f)
		}
	}
}

// FuzzRules runs every rule on a stream of objects.
func FuzzRules(f *testing.F) {
	for _, dir := range must(filepath.Glob(fixtures + "/generations/*-customised")) {
		files := linttest.ReadTree(dir)
		stream := ""
		for _, path := range files.Matching("master-0|master-machines-0|control-plane|infra-cluster|infrastructure") {
			stream += "---\n" + files[path]
		}
		f.Add(stream)
	}
	for _, path := range append(must(filepath.Glob(fixtures+"/cases/[ah]*.yaml")), "testdata/secrets.yaml") {
		for _, c := range linttest.ReadCases(path) {
			f.Add(strings.Join(slices.Sorted(maps.Values(c.Files)), "\n---\n"))
		}
	}
	f.Fuzz(func(t *testing.T, stream string) {
		c := checker.New(checker.Options{Rules: rules.All()})
		c.CheckPaths(t.Context(), []string{"-"}, input.FindOptions{Stdin: strings.NewReader(stream)})
		checkFindingsAreWhole(t, linttest.Result(t, c, linttest.BadInput...))
	})
}

func FuzzLog(f *testing.F) {
	f.Add("level=warning msg=\"failed to filter zone list: UnauthorizedOperation HUSH\"\r\nfailed to find default instance type\n")
	dir := linttest.Case{From: "generations/aws-single-node", Only: "infrastructure|master-machines"}.Build(fixtures).WriteInto(f.TempDir())
	f.Fuzz(func(t *testing.T, log string) {
		must(0, os.WriteFile(filepath.Join(dir, ".openshift_install.log"), []byte(log), 0o600))
		result := checkBadInput(t, dir)
		checkFindingsAreWhole(t, result)
		for _, finding := range result.Findings {
			if strings.Contains(finding.Message, "HUSH") {
				t.Errorf("the log is quoted: %s", finding.Message)
			}
		}
	})
}

// TestNoEditCausesAPanic removes each value of the machine objects in turn, or gives it another type.
func TestNoEditCausesAPanic(t *testing.T) {
	replacements := []string{"null", "[1]", "{a: b}", "text", "'${X}'", "[]", "[null]", "''", "-1"}
	turn := 0
	generations := []string{
		"aws-tech-preview", "azure-customised", "vsphere-customised", "nutanix-customised", "openstack-customised", "gcp-customised",
	}
	for _, name := range generations {
		files := linttest.Case{From: "generations/" + name, Remove: `master-[12]|machines-[12]|(set|template)-[1-9]|bootstrap|cvo`}.Build(fixtures)
		dir := files.WriteInto(t.TempDir())
		for _, path := range files.Matching("machine|infrastructure") {
			lines := strings.Split(files[path], "\n")
			for i, line := range lines {
				if key, isParent := strings.CutSuffix(line, ":"); isParent {
					turn++
					edited := slices.Concat(lines[:i], []string{key + ": " + replacements[turn%len(replacements)]}, linesAfterBlock(lines, i))
					checkFindingsAreWhole(t, checkBadInput(t, linttest.Tree{path: strings.Join(edited, "\n")}.WriteInto(dir)))
				}
			}
			linttest.Tree{path: files[path]}.WriteInto(dir)
		}
	}
}

// linesAfterBlock drops the lines that belong to the key on line i.
func linesAfterBlock(lines []string, i int) []string {
	end := i + 1
	for end < len(lines) && indentOf(lines[end]) > indentOf(lines[i]) {
		end++
	}
	return lines[end:]
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " -")) }
