package checker_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mikefarah/yq/v4/pkg/yqlib"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/rules"
)

const fixturesDir = "../../fixtures"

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

// abbreviations are short forms of the long paths, for edits.
var abbreviations = strings.NewReplacer(
	"@spec", `(.. | select(key == "providerSpec") | .value)`,
	"@domains", ".spec.template.machines_v1beta1_machine_openshift_io.failureDomains",
)

// edit applies a yq expression to each matching file.
func (files tree) edit(pattern, expression string) {
	expression = abbreviations.Replace(expression)
	if inner, found := strings.CutPrefix(expression, "@config "); found {
		expression = `.data["install-config"] |= (from_yaml | ` + inner + ` | to_yaml)`
	}
	changed := false
	for _, path := range files.matching(pattern) {
		before := applyYQ(".", files[path])
		files[path] = applyYQ(expression, files[path])
		if files[path] != before {
			changed = true
		}
	}
	if !changed {
		panic("this edit changes nothing: " + expression)
	}
}

func applyYQ(expression, text string) string {
	preferences := yqlib.NewDefaultYamlPreferences()
	encoder := yqlib.NewYamlEncoder(preferences)
	decoder := yqlib.NewYamlDecoder(preferences)
	return must(yqlib.NewStringEvaluator().Evaluate(expression, text, encoder, decoder))
}

// without returns a copy that lacks the files that a pattern matches.
func (files tree) without(pattern string) tree {
	rest := maps.Clone(files)
	for _, path := range files.matching(pattern) {
		delete(rest, path)
	}
	return rest
}

// editedFixture reads a fixture, and applies pairs of a pattern and a yq expression to it.
func editedFixture(name string, edits ...string) tree {
	files := readTree(filepath.Join(fixturesDir, name))
	for pair := range slices.Chunk(edits, 2) {
		files.edit(pair[0], pair[1])
	}
	return files
}

// builtInFindings runs the built-in rules on a directory.
func builtInFindings(t *testing.T, dir string) []lint.Finding {
	t.Helper()
	c := checker.New(checker.Options{Rules: rules.All()})
	c.CheckPaths(t.Context(), []string{dir}, nil)
	return linttest.Result(t, c).Findings
}
