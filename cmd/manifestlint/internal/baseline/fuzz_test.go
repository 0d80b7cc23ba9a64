package baseline

import (
	"testing"
)

// FuzzBaseline checks that whatever can be read can be written, and then has as many entries.
func FuzzBaseline(f *testing.F) {
	f.Add([]byte("baseline: 1\nentries:\n# why\n- series: aws\n  rule: a\n  severity: error\n  subject: b\n  field: .c\n  values: [d]\n  bug: e\n"))
	f.Add([]byte("baseline: 1\nentries:\n- {series: aws, rule: a, severity: warning, subject: b, rate: {failed: 8, runs: 12}}\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := Parse(text)
		if err != nil {
			return
		}
		again, err := Parse(file.Text())
		if err != nil {
			t.Fatalf("%v in:\n%s", err, file.Text())
		}
		if len(again.Entries) != len(file.Entries) {
			t.Errorf("written as:\n%s\nand then as:\n%s", file.Text(), again.Text())
		}
	})
}
