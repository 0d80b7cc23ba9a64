package report

import (
	"strings"
	"testing"
	"time"

	"github.com/manifestlint/manifestlint/lint"
)

func TestProgressWritesALineForEachRoundUnlessOnATerminal(t *testing.T) {
	wants := map[bool]string{
		false: "[1/2] aws/01: generated (1.0s)\n[2/2] aws/02: zone-mismatch (1.0s)\n",
		true:  "] 2/2 runs, 1 with errors" + clearLine,
	}
	for isTerminal, want := range wants {
		var out strings.Builder
		progress := NewProgress(&out, isTerminal)
		progress.Expect(2)
		progress.Checked("aws/01", time.Second, nil)
		progress.Checked("aws/02", time.Second, []lint.Finding{zoneFinding("aws/02", "master-0"), zoneFinding("aws/02", "master-1")})
		progress.Close()
		wantParts(t, out.String(), want)
	}
}
