package rules_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules"
	"github.com/manifestlint/manifestlint/rules/internal/sample"
)

const fixtures = "../fixtures"

// shared gives a path in the material that is kept beside the repository, or skips the test.
func shared(t *testing.T, path string) string {
	t.Helper()
	path = filepath.Join("../../shared", path)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is absent", path)
	}
	return path
}

// check runs every rule. It fails the test on any error, which includes having checked nothing.
func check(t *testing.T, paths ...string) *checker.Result {
	t.Helper()
	return linttest.Result(t, runRules(t, "", paths))
}

// checkBadInput is check for input that may be too damaged or too empty to check. A crash still fails the test.
func checkBadInput(t *testing.T, paths ...string) *checker.Result {
	t.Helper()
	return linttest.Result(t, runRules(t, "", paths), linttest.BadInput...)
}

func runRules(t *testing.T, installerPolicy string, paths []string) *checker.Checker {
	t.Helper()
	options := checker.Options{Rules: rules.All()}
	if installerPolicy != "" {
		options.InstallerPolicies = [][]*manifest.Object{must(manifest.Parse("policy.yaml", []byte(installerPolicy)))}
	}
	linter := checker.New(options)
	linter.Check(t.Context(), paths, nil)
	return linter
}

// verdicts lists a result's findings as "severity rule subject", sorted.
func verdicts(result *checker.Result) []string {
	var lines []string
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprint(f.Severity, " ", f.Rule, " ", f.Subject))
	}
	slices.Sort(lines)
	return lines
}

// isUsual is true of what every cluster of a platform gets.
func isUsual(f lint.Finding) bool {
	return (f.Rule == "field-mismatch" || f.Rule == "credential-missing") && f.Severity == lint.Info
}

func tallyOf(result *checker.Result, rule string) checker.Tally {
	return result.Rules[slices.IndexFunc(result.Rules, func(t checker.Tally) bool { return t.ID == rule })]
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A tree is a directory's files, by relative path.
type tree map[string]string

func readTree(dir string) tree {
	files := tree{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(must(os.ReadFile(filepath.Join(dir, path))))
		}
		return err
	}))
	return files
}

func (files tree) writeTo(dir string) string {
	for path, text := range files {
		path = filepath.Join(dir, path)
		must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		must(0, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

// matching lists the files whose path the pattern matches. Matching none is a mistake in the test.
func (files tree) matching(pattern string) []string {
	var paths []string
	expression := regexp.MustCompile(pattern)
	for path := range files {
		if expression.MatchString(path) {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		panic("no file matches " + pattern)
	}
	slices.Sort(paths)
	return paths
}

func (files tree) infraID() string {
	for _, text := range files {
		if match := regexp.MustCompile(`infrastructureName: (\S+)`).FindStringSubmatch(text); match != nil {
			return match[1]
		}
	}
	return ""
}

// Short forms of the long paths, for edits. fixtures/README.md lists them.
var abbreviations = strings.NewReplacer(
	"@spec", `(.. | select(key == "providerSpec") | .value)`,
	"@names", `(.metadata.name, (.. | select(key == "machine.openshift.io/cluster-api-machineset")))`,
	"@domains", ".spec.template.machines_v1beta1_machine_openshift_io.failureDomains",
)

// edit applies a yq expression to each matching file.
func (files tree) edit(pattern, expression string) {
	expression = strings.ReplaceAll(abbreviations.Replace(expression), "@ID", files.infraID())
	if inner, found := strings.CutPrefix(expression, "@config "); found {
		expression = `.data["install-config"] |= (from_yaml | ` + inner + ` | to_yaml)`
	}
	changed := false
	for _, path := range files.matching(pattern) {
		before := sample.YQ(".", files[path])
		files[path] = sample.YQ(expression, files[path])
		changed = changed || files[path] != before
	}
	if !changed {
		panic("this edit changes nothing: " + expression)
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

// anotherValue is a yq literal of the leaf's own type.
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
