package diff

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Comparison says how two generations, or two series, differ. Its slices are never nil.
type Comparison struct {
	Before []string `json:"before"`
	After  []string `json:"after"`
	// Series are the labels by which several series were paired. It is empty if each side is one.
	Series []string `json:"series"`
	// Copies repeat the infraID of another generation of their side, and were left out.
	Copies []string `json:"copies"`

	Changed        []Change `json:"changed"`
	StartedVarying []Change `json:"startedVarying"`
	StoppedVarying []Change `json:"stoppedVarying"`
	// Inconclusive is not a change: the sides differ, by no more than chance would make them.
	Inconclusive []Change `json:"inconclusive"`
	// Varying is noise, and not a change either. It also holds what varies on one side where the other
	// has a single generation, which cannot show whether it varies.
	Varying []Change `json:"varying"`

	// IgnitionChanges are the files and units of the Ignition configs that changed.
	IgnitionChanges []IgnitionChange `json:"ignitionChanges"`
	// IgnitionOnOneSide is set if some Ignition configs were not compared, because the other side has none.
	IgnitionOnOneSide bool `json:"ignitionOnOneSide,omitempty"`

	// Ignored counts the changes left out on request, and UnusedIgnores are the requests that matched nothing.
	Ignored       int                `json:"ignored"`
	UnusedIgnores []string           `json:"unusedIgnores"`
	Errors        []manifest.Problem `json:"errors"`

	ignores []string
}

// A Change is one field's values on the two sides, in all the objects that have the same ones.
type Change struct {
	// Field is a yq path, a summary such as "worker placement", or an object that came or went.
	Field     string          `json:"field"`
	OrderOnly bool            `json:"orderOnly"`
	Objects   []ChangedObject `json:"objects"`
	Before    []Variant       `json:"before"`
	After     []Variant       `json:"after"`
	// Series holds the label of the change's series, if several were paired.
	Series []string `json:"series,omitempty"`
	// RoundsToSettle is how many rounds on each side would decide an inconclusive difference.
	RoundsToSettle int `json:"roundsToSettle,omitempty"`
}

// A ChangedObject is an object's identity, with the infraID masked, and its short name.
type ChangedObject struct {
	manifest.Identity
	Label string        `json:"label"`
	Layer cluster.Layer `json:"layer,omitempty"`
}

// NewComparison returns an empty comparison, which will leave out each field in ignore, and all that is below it.
func NewComparison(ignore []string) *Comparison {
	return &Comparison{
		Series:          []string{},
		Copies:          []string{},
		Changed:         []Change{},
		StartedVarying:  []Change{},
		StoppedVarying:  []Change{},
		Inconclusive:    []Change{},
		Varying:         []Change{},
		IgnitionChanges: []IgnitionChange{},
		UnusedIgnores:   append([]string{}, ignore...),
		Errors:          []manifest.Problem{},
		ignores:         ignore,
	}
}

// CompareSeries compares two series whose snapshots have their details. Nothing differs if one has no generation.
func CompareSeries(before, after *Series) *Comparison {
	c := NewComparison(nil)
	c.Before = before.Names()
	c.After = after.Names()
	if len(c.Before) > 0 && len(c.After) > 0 {
		c.Add("", []*Series{before}, []*Series{after})
	}
	return c
}

// Add compares one series on the two sides, and adds the changes. Each side may come in several parts,
// such as directories. The label is empty unless several series are compared.
func (c *Comparison) Add(label string, before, after []*Series) {
	if label != "" {
		c.Series = append(c.Series, label)
	}
	indexOfPattern := map[string]int{}
	for _, found := range findChanges(before, after) {
		if c.isIgnored(found.matches) {
			continue
		}
		if label != "" {
			found.Series = []string{label}
		}
		// Objects that changed in the same way share one entry.
		list := c.listFor(found.verdict)
		pattern := fmt.Sprint(found.verdict, found.Field, found.OrderOnly, found.Before, found.After)
		if index, seen := indexOfPattern[pattern]; seen {
			earlier := &(*list)[index]
			earlier.Objects = slices.Compact(append(earlier.Objects, found.Objects...))
			continue
		}
		indexOfPattern[pattern] = len(*list)
		*list = append(*list, found.Change)
	}
	c.addIgnition(label, CompareIgnition(before, after))
}

func (c *Comparison) addIgnition(label string, found IgnitionComparison) {
	if (found.Before == 0) != (found.After == 0) {
		c.IgnitionOnOneSide = true
	}
	for _, change := range found.Changes {
		if c.isIgnored(change.matches) {
			continue
		}
		if label != "" {
			change.Series = []string{label}
		}
		c.IgnitionChanges = append(c.IgnitionChanges, change)
	}
}

// HasChanges reports whether anything changed beyond what chance explains.
func (c *Comparison) HasChanges() bool {
	return len(c.Changed)+len(c.StartedVarying)+len(c.StoppedVarying)+len(c.IgnitionChanges) > 0
}

// isIgnored reports whether a change is to be left out. It then counts the change, and marks the requests that match it as used.
func (c *Comparison) isIgnored(matches func(ignore string) bool) bool {
	for _, ignore := range c.ignores {
		if matches(ignore) {
			c.Ignored++
			c.UnusedIgnores = slices.DeleteFunc(c.UnusedIgnores, matches)
			return true
		}
	}
	return false
}

func (c *Comparison) listFor(v verdict) *[]Change {
	switch v {
	case changed:
		return &c.Changed
	case startedVarying:
		return &c.StartedVarying
	case stoppedVarying:
		return &c.StoppedVarying
	case inconclusive:
		return &c.Inconclusive
	default:
		return &c.Varying
	}
}
