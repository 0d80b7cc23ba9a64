package report

import (
	"testing"

	"github.com/manifestlint/manifestlint/lint/diff"
)

func TestFieldsThatChangeAlikeShareAnEntryAndTheRarestComesFirst(t *testing.T) {
	c := diff.NewComparison(nil)
	c.Before = []string{"old/01", "old/02"}
	c.After = []string{"new/01", "new/02"}
	c.Changed = []diff.Change{
		changeOf(".label", "x", "y", "a", "b", "c"),
		changeOf(".type", "small", "large", "a"),
		changeOf(".size", "small", "large", "b"),
	}
	d := Diff{Comparison: c, BeforePath: "old", AfterPath: "new", ExitCode: 1}
	wantText(t, string(d.Text(Options{})), `before: old, 2 generations
after:  new, 2 generations

changed
  .type  in a
  .size  in b
    - small
    + large
  .label  in 3 objects: a, b and 1 more
    - x
    + y

2 changed, 0 started varying, 0 stopped varying
`)
}

func changeOf(field, before, after string, objects ...string) diff.Change {
	change := diff.Change{Field: field, Before: []diff.Variant{{Value: before}}, After: []diff.Variant{{Value: after}}}
	for _, label := range objects {
		change.Objects = append(change.Objects, diff.ChangedObject{Label: label})
	}
	return change
}
