package rules_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/manifestlint/manifestlint/lint"
)

// TestTheParseCacheChangesNoReport checks a series, whose later generations come from the cache,
// and then each generation with a linter of its own, whose cache is empty.
func TestTheParseCacheChangesNoReport(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, dir := range must(filepath.Glob(fixtures + "/generations/*-customised")) {
		original := readTree(dir)
		// A fault that shows the infraID, in keys and in values.
		original.edit("master-machines-0", "del(@spec.tags, @spec.labels, @spec.categories, @spec.template, @spec.image)")
		endings := []string{"token", "00001", "bcdfg", "b2c4d", "xxxxx"}
		random.Shuffle(len(endings), func(i, j int) { endings[i], endings[j] = endings[j], endings[i] })

		series := t.TempDir()
		var alone []lint.Finding
		for i, ending := range endings {
			renamed := tree{}
			rename := strings.NewReplacer(original.infraID(), "demo-"+ending)
			for path, text := range original {
				renamed[rename.Replace(path)] = rename.Replace(text)
			}
			alone = append(alone, check(t, renamed.writeTo(filepath.Join(series, fmt.Sprint(i)))).Findings...)
		}
		together := slices.DeleteFunc(check(t, series).Findings, func(f lint.Finding) bool { return f.Generation == "" })
		for i := range together {
			together[i].Series = series // an Azure gallery's name, left as it was, can split the series
		}
		// Only a run's first faulty generation says what mends it.
		if diff := cmp.Diff(alone, together, cmpopts.IgnoreFields(lint.Finding{}, "FixFrom")); diff != "" || len(alone) == 0 {
			t.Errorf("%s: %d findings (-alone +together):\n%s", dir, len(alone), diff)
		}
	}
}
