package diff

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	textdiff "github.com/rogpeppe/go-internal/diff"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file compares the files and units of Ignition configs. They are texts and not trees, and they hardly vary,
// so they need neither alignment nor statistics.

// An IgnitionItem names one file or unit of a config.
type IgnitionItem struct {
	// Config is a name such as bootstrap.ign.
	Config string `json:"config"`
	// Name is a file's path or a unit's name. It is empty for the config itself.
	Name string `json:"name,omitempty"`
}

// String returns a text such as "bootstrap.ign: bootkube.service".
func (i IgnitionItem) String() string {
	if i.Name == "" {
		return i.Config
	}
	return i.Config + ": " + i.Name
}

// An IgnitionSnapshot is the masked files and units of one generation's Ignition configs.
type IgnitionSnapshot map[IgnitionItem]ignition.Text

// TakeIgnitionSnapshot returns nil if the generation has no Ignition config, or one that cannot be read.
func TakeIgnitionSnapshot(g *cluster.Generation, credentials *manifest.CopyFinder) IgnitionSnapshot {
	if len(g.Input.Ignition) == 0 {
		return nil
	}
	m := masker{masks: textMasks(g)}
	snapshot := IgnitionSnapshot{}
	for _, config := range g.Input.Ignition {
		if config.Unreadable != nil {
			return nil
		}
		for _, text := range config.Texts(m.mask, credentials) {
			snapshot[IgnitionItem{Config: config.Name(), Name: text.Name}] = text
		}
	}
	return snapshot
}

// ignitionSamples counts the forms that each item has had in those samples of a series that have Ignition configs.
type ignitionSamples struct {
	count int
	forms map[IgnitionItem][]ignitionForm
}

type ignitionForm struct {
	text    ignition.Text
	samples int
}

func (s *ignitionSamples) add(snapshot IgnitionSnapshot) {
	if snapshot == nil {
		return
	}
	s.count++
	for item, text := range snapshot {
		s.addForm(item, ignitionForm{text: text, samples: 1})
	}
}

func (s *ignitionSamples) addForm(item IgnitionItem, form ignitionForm) {
	if s.forms == nil {
		s.forms = map[IgnitionItem][]ignitionForm{}
	}
	if index := indexOfForm(s.forms[item], form.text); index >= 0 {
		s.forms[item][index].samples += form.samples
	} else {
		s.forms[item] = append(s.forms[item], form)
	}
}

func indexOfForm(forms []ignitionForm, text ignition.Text) int {
	for i, form := range forms {
		if form.text.Attributes == text.Attributes && form.text.Content.Equal(text.Content) {
			return i
		}
	}
	return -1
}

func mergeIgnition(parts []*Series) *ignitionSamples {
	merged := &ignitionSamples{}
	for _, series := range parts {
		merged.count += series.ignition.count
		for item, forms := range series.ignition.forms {
			for _, form := range forms {
				merged.addForm(item, form)
			}
		}
	}
	return merged
}

// varies reports whether an item is not the same in every sample.
func (s *ignitionSamples) varies(item IgnitionItem) bool {
	forms := s.forms[item]
	return len(forms) > 0 && forms[0].samples < s.count
}

// What can become of an item.
const (
	Added    = "added"
	Removed  = "removed"
	Modified = "changed"
)

// An IgnitionChange is a file or a unit that was added, removed or changed.
type IgnitionChange struct {
	IgnitionItem
	// Change is [Added], [Removed] or [Modified].
	Change string `json:"change"`
	// Attributes says how a file's mode or a unit's state has changed, if it has.
	Attributes string `json:"attributes,omitempty"`
	// Series holds the labels of the series that have the change, if several were paired.
	Series []string `json:"series,omitempty"`

	before, after ignition.Text
}

// matches reports whether a value of --ignore covers the change: it names the config, the item, or a directory above it.
func (c IgnitionChange) matches(ignore string) bool {
	if ignore == "" {
		return false
	}
	return ignore == c.Config || ignore == c.Name || ignore == c.String() || strings.HasPrefix(c.Name, strings.TrimSuffix(ignore, "/")+"/")
}

// An IgnitionComparison says how the Ignition configs of two series differ.
type IgnitionComparison struct {
	// Before and After count the samples that have Ignition configs. Nothing is compared if either is 0.
	Before, After int
	Changes       []IgnitionChange
	// Varying are the items that differ from run to run.
	Varying []IgnitionItem
}

// CompareIgnition compares the Ignition configs of one series on two sides. Each side may come in several parts.
func CompareIgnition(beforeParts, afterParts []*Series) IgnitionComparison {
	before := mergeIgnition(beforeParts)
	after := mergeIgnition(afterParts)
	comparison := IgnitionComparison{Before: before.count, After: after.count}
	if before.count == 0 || after.count == 0 {
		return comparison
	}

	items := slices.Concat(slices.Collect(maps.Keys(before.forms)), slices.Collect(maps.Keys(after.forms)))
	slices.SortFunc(items, compareItems)
	for _, item := range slices.Compact(items) {
		if change, hasChanged := changeOf(item, before, after); hasChanged {
			comparison.Changes = append(comparison.Changes, change)
		} else if before.varies(item) || after.varies(item) {
			comparison.Varying = append(comparison.Varying, item)
		}
	}
	return comparison
}

func compareItems(a, b IgnitionItem) int {
	return cmp.Or(strings.Compare(a.Config, b.Config), strings.Compare(a.Name, b.Name))
}

// changeOf reports false if the item is the same on both sides, or if chance could explain the difference.
func changeOf(item IgnitionItem, before, after *ignitionSamples) (IgnitionChange, bool) {
	old := before.forms[item]
	current := after.forms[item]
	whole := IgnitionItem{Config: item.Config}
	switch {
	case item != whole && (len(before.forms[whole]) == 0 || len(after.forms[whole]) == 0):
		return IgnitionChange{}, false // the whole config came or went, which is one change
	case len(old) == 0:
		return IgnitionChange{IgnitionItem: item, Change: Added, after: current[0].text}, true
	case len(current) == 0:
		return IgnitionChange{IgnitionItem: item, Change: Removed, before: old[0].text}, true
	}

	// One sample says nothing of whether an item varies.
	mayVaryBefore := before.varies(item) || before.count == 1
	mayVaryAfter := after.varies(item) || after.count == 1
	if before.varies(item) && mayVaryAfter || after.varies(item) && mayVaryBefore {
		return IgnitionChange{}, false
	}
	for _, form := range current {
		if indexOfForm(old, form.text) >= 0 {
			return IgnitionChange{}, false
		}
	}
	change := IgnitionChange{IgnitionItem: item, Change: Modified, before: old[0].text, after: current[0].text}
	if change.before.Attributes != change.after.Attributes {
		change.Attributes = fmt.Sprintf("%s → %s", cmp.Or(change.before.Attributes, "default"), cmp.Or(change.after.Attributes, "default"))
	}
	return change, true
}

// UnifiedDiff returns the hunks by which the item's text changed, with what is random masked and credentials hidden.
// It is empty if only hidden text changed. Patterns cannot recognise every credential, so show it only if none can be real.
func (c IgnitionChange) UnifiedDiff() string {
	text := string(textdiff.Diff("a", []byte(c.before.Content.String()), "b", []byte(c.after.Content.String())))
	if start := strings.Index(text, "\n@@"); start >= 0 {
		return text[start+1:]
	}
	return ""
}

// Removals returns the items that are gone or empty, without those whose content is now under another name.
func (c IgnitionComparison) Removals() []IgnitionItem {
	var removed []IgnitionItem
	for _, change := range c.Changes {
		wasEmpty := change.before.Content.IsEmpty() && change.before.Attributes != "enabled"
		isEmptied := change.Change == Modified && change.after.Content.IsEmpty() && !change.before.Content.IsEmpty()
		if (change.Change == Removed && !wasEmpty || isEmptied) && !c.hasMoved(change) {
			removed = append(removed, change.IgnitionItem)
		}
	}
	return removed
}

func (c IgnitionComparison) hasMoved(removal IgnitionChange) bool {
	for _, change := range c.Changes {
		hasSameContent := !removal.before.Content.IsEmpty() && change.after.Content.Equal(removal.before.Content)
		if change.Change == Added && (hasSameContent || path.Base(change.Name) == path.Base(removal.Name)) {
			return true
		}
	}
	return false
}
