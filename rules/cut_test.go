package rules_test

import (
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/linttest"
)

// TestACutMachineIsNeverAPass cuts each description of a master at every line before its zone.
func TestACutMachineIsNeverAPass(t *testing.T) {
	original := linttest.ReadTree(fixtures + "/generations/aws-default")
	for pattern, lastNeeded := range map[string]string{"inframachine.*master-1": "-subnet-private-", "master-machines-1": "availabilityZone"} {
		path := original.Matching(pattern)[0]
		scratch := original.WriteInto(t.TempDir())
		for end := 0; end < strings.Index(original[path], lastNeeded); end += 7 {
			result := checkBadInput(t, linttest.Tree{path: original[path][:end]}.WriteInto(scratch))
			if tallyOf(result, "zone-mismatch").Passed > 0 || len(result.Findings)+len(result.Errors) == 0 {
				t.Fatalf("%s passes when cut after %d bytes", path, end)
			}
		}
	}
}
