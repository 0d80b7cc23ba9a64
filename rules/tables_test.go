package rules_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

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

// unpairedIn reads the documented list of a platform's fields that have no counterpart.
func unpairedIn(platform string) []string {
	_, section, _ := strings.Cut(cluster.Platforms(), "\n## "+platform+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	unpaired := []string{"bootstrap"}
	if line := regexp.MustCompile("- No counterpart: `(.*)`").FindStringSubmatch(section); line != nil {
		unpaired = append(unpaired, strings.Split(line[1], "`, `")...)
	}
	return unpaired
}

// TestTablesAreComplete changes each value of a master's CAPI objects, one at a time.
func TestTablesAreComplete(t *testing.T) {
	generations := slices.Concat(must(filepath.Glob(fixtures+"/generations/*-customised")), must(filepath.Glob(fixtures+"/generations/[^b]*-default")))
	if len(generations) != 14 {
		t.Fatalf("want two generations for each of seven platforms, have %v", generations)
	}
	for _, dir := range generations {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			original := readTree(dir)
			scratch := original.writeTo(t.TempDir())
			baseline := check(t, scratch)
			// A reference's version plays no part in finding its object.
			unpaired := append(unpairedIn(baseline.Generations[0].Platform), "infrastructureRef.apiVersion")
			for _, path := range original.matching(`machines/.*master-1`) {
				for _, leaf := range leavesOf(must(manifest.Parse(path, []byte(original[path])))[0].Root.Key("spec")) {
					edited := tree{path: yq(leaf.Path()+" = "+anotherValue(leaf), original[path])}
					result := check(t, edited.writeTo(scratch))
					field := regexp.MustCompile(`\[\d+\]`).ReplaceAllString(strings.TrimPrefix(leaf.Path(), ".spec."), "[]")
					listed := slices.ContainsFunc(unpaired, func(entry string) bool {
						return field == entry || strings.HasPrefix(field, entry+".") || strings.HasPrefix(field, entry+"[")
					})
					reported := tallyOf(result, "zone-mismatch").Skipped > 0 || slices.ContainsFunc(result.Findings, func(f lint.Finding) bool {
						return !slices.ContainsFunc(baseline.Findings, func(old lint.Finding) bool { return old.Message == f.Message })
					})
					if !reported && !listed {
						t.Errorf("%s: a change to %s is neither reported nor listed as having no counterpart", filepath.Base(path), leaf.Path())
					}
				}
				must(0, os.WriteFile(filepath.Join(scratch, path), []byte(original[path]), 0o600))
			}
		})
	}
}

// TestACutMachineIsNeverAPass cuts each description of a master at every line before its zone.
func TestACutMachineIsNeverAPass(t *testing.T) {
	original := readTree(fixtures + "/generations/aws-default")
	for pattern, lastNeeded := range map[string]string{"inframachine.*master-1": "-subnet-private-", "master-machines-1": "availabilityZone"} {
		path := original.matching(pattern)[0]
		scratch := original.writeTo(t.TempDir())
		for end := 0; end < strings.Index(original[path], lastNeeded); end += 7 {
			result := check(t, tree{path: original[path][:end]}.writeTo(scratch))
			if tallyOf(result, "zone-mismatch").Passed > 0 || len(result.Findings)+len(result.Errors) == 0 {
				t.Fatalf("%s passes when cut after %d bytes", path, end)
			}
		}
	}
}
