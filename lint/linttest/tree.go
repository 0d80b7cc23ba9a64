package linttest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
)

// A Tree is a directory's files, by relative path. A test reads one from the fixtures, edits it and writes it out.
type Tree map[string]string

// ReadTree reads every file under a directory.
func ReadTree(dir string) Tree {
	files := Tree{}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(must(os.ReadFile(filepath.Join(dir, path))))
		}
		return err
	}))
	return files
}

// WriteInto writes the files under a directory, and returns that directory.
func (files Tree) WriteInto(dir string) string {
	for path, text := range files {
		path = filepath.Join(dir, path)
		must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		must(0, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

// Matching lists the files whose path the pattern matches. Matching none is a mistake in the test.
func (files Tree) Matching(pattern string) []string {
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

// InfraID returns the name in the Infrastructure object, or "" if there is none.
func (files Tree) InfraID() string {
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

// Edit applies a yq expression to each matching file.
func (files Tree) Edit(pattern, expression string) {
	expression = strings.ReplaceAll(abbreviations.Replace(expression), "@ID", files.InfraID())
	if inner, found := strings.CutPrefix(expression, "@config "); found {
		expression = `.data["install-config"] |= (from_yaml | ` + inner + ` | to_yaml)`
	}
	changed := false
	for _, path := range files.Matching(pattern) {
		before := YQ(".", files[path])
		files[path] = YQ(expression, files[path])
		if files[path] != before {
			changed = true
		}
	}
	if !changed {
		panic("this edit changes nothing: " + expression)
	}
}

// YQ applies a yq expression to a text.
func YQ(expression, text string) string {
	preferences := yqlib.NewDefaultYamlPreferences()
	encoder := yqlib.NewYamlEncoder(preferences)
	decoder := yqlib.NewYamlDecoder(preferences)
	return must(yqlib.NewStringEvaluator().Evaluate(expression, text, encoder, decoder))
}

// Without returns a copy that lacks the files that a pattern matches.
func (files Tree) Without(pattern string) Tree {
	rest := maps.Clone(files)
	for _, path := range files.Matching(pattern) {
		delete(rest, path)
	}
	return rest
}

// must panics on an error, which here is a mistake in the test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
