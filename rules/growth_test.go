package rules_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/rules"
)

// BenchmarkGrowth checks one generation with many added objects. The time for each object should not rise with their number.
func BenchmarkGrowth(b *testing.B) {
	original := linttest.ReadTree(fixtures + "/generations/aws-default")
	set := original[original.Matching("worker-machineset-0")[0]]
	for _, kind := range []struct {
		name   string
		object func(i int) string
	}{
		{name: "MachineSets", object: func(i int) string {
			return strings.ReplaceAll(set, "-worker-us-east", fmt.Sprintf("-infra%d-us-east", i))
		}},
		{name: "Secrets", object: func(i int) string {
			return fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: s%d, namespace: a}, stringData: {password: password-%06[1]d}}", i)
		}},
	} {
		for _, count := range []int{500, 4000} {
			b.Run(fmt.Sprint(kind.name, "/", count), func(b *testing.B) {
				files := maps.Clone(original)
				for i := range count {
					files[fmt.Sprintf("openshift/added-%d.yaml", i)] = kind.object(i)
				}
				dir := files.WriteInto(b.TempDir())
				for b.Loop() {
					c := checker.New(checker.Options{Rules: rules.All()})
					c.CheckPaths(b.Context(), []string{dir}, input.FindOptions{})
					linttest.Result(b, c)
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/object")
			})
		}
	}
}
