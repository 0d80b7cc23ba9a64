package checker_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/linttest"
)

// TestTheParseCacheChangesNoReport checks a series, whose later generations come from the cache,
// and then each generation with a checker of its own, whose cache is empty.
func TestTheParseCacheChangesNoReport(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, dir := range must(filepath.Glob(fixturesDir + "/generations/*-customised")) {
		original := linttest.ReadTree(dir)
		// A finding that shows the infraID, in keys and in values.
		original.Edit("master-machines-0", "del(@spec.tags, @spec.labels, @spec.categories, @spec.template, @spec.image)")
		endings := []string{"token", "00001", "bcdfg", "b2c4d", "xxxxx"}

		series := t.TempDir()
		var alone []lint.Finding
		for i, position := range random.Perm(len(endings)) {
			renamed := linttest.Tree{}
			rename := strings.NewReplacer(original.InfraID(), "demo-"+endings[position])
			for path, text := range original {
				renamed[rename.Replace(path)] = rename.Replace(text)
			}
			alone = append(alone, builtInFindings(t, renamed.WriteInto(filepath.Join(series, fmt.Sprint(i))))...)
		}
		var together []lint.Finding
		for _, f := range builtInFindings(t, series) {
			if f.Generation != "" {
				f.Series = series // an Azure gallery's name, left as it was, can split the series
				together = append(together, f)
			}
		}
		// Only the first generation with such findings says which layer fixes them.
		if diff := cmp.Diff(alone, together, cmpopts.IgnoreFields(lint.Finding{}, "FixFrom")); diff != "" || len(alone) == 0 {
			t.Errorf("%s: %d findings (-alone +together):\n%s", dir, len(alone), diff)
		}
	}
}
