package rules_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/rules/internal/ruletest"
)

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

// abbreviations are short forms of the long paths, for edits. fixtures/README.md lists them.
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
		before := ruletest.YQ(".", files[path])
		files[path] = ruletest.YQ(expression, files[path])
		if files[path] != before {
			changed = true
		}
	}
	if !changed {
		panic("this edit changes nothing: " + expression)
	}
}
