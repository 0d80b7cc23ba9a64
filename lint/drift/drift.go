// Package drift compares two descriptions of one machine, and says in which settings they differ.
//
// It has one function for each pair that should agree: [BetweenLayers], [FromTemplate], [FromConfig],
// and for a running cluster [Instances] and [Instance.FromManifests].
package drift

import (
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/secret"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// A Comparison is the result of comparing two descriptions of a machine.
type Comparison struct {
	Differences []Difference
	// Compared counts the settings whose values were known on both sides.
	Compared int
	// Unknown has the reasons why other settings could not be compared.
	Unknown []manifest.Reason
}

// A Difference is a setting on which two descriptions of a machine disagree.
type Difference struct {
	Name string
	// Have and Want are the two sides; each comparing function says which is which. They are cut down to the items that differ. Their Text is empty if there are none.
	Have, Want Side
	// InTemplate is the CPMS's side of a difference between the layers. Its node is nil if there is none.
	InTemplate manifest.Value
	// ByDomain is set if a failure domain of the Infrastructure decides the Machine's value.
	ByDomain bool
	// OnlyAsWritten is set if a Machine differs from the template only because the operator encodes and defaults that. Machine API's
	// webhook would do the same to the Machine, where there is one. Want is then the default, or has no text.
	OnlyAsWritten bool
	// Explanation says why the difference may not be a mistake, such as that the installer itself writes it.
	// It is empty otherwise. IsHarmless is set too if such clusters are known to work.
	Explanation string
	IsHarmless  bool
}

// A Side is the value that one description has in a [Difference].
type Side struct {
	manifest.Value
	// Omitted is set if the manifest leaves the setting out. Any Text is then the provider's default.
	Omitted bool
	// Several is set if the value is a list or a map.
	Several bool
}

// canCompare reports whether all the reasons are empty. Otherwise it records the first that is not.
func (c *Comparison) canCompare(reasons ...manifest.Reason) bool {
	for _, reason := range reasons {
		if reason != "" {
			c.Unknown = append(c.Unknown, reason)
			return false
		}
	}
	return true
}

// add records a match. If it differs, add returns the new Difference, for the caller to complete. Otherwise it returns nil.
func (c *Comparison) add(match *platform.Match) *Difference {
	if match.Unknown != "" {
		c.Unknown = append(c.Unknown, match.Unknown)
	}
	if match.IsCompared {
		c.Compared++
	}
	if !match.Differs {
		return nil
	}
	c.Differences = append(c.Differences, differenceOf(match))
	return &c.Differences[len(c.Differences)-1]
}

func (c *Comparison) addAll(matches []platform.Match) {
	for i := range matches {
		c.add(&matches[i])
	}
}

func differenceOf(match *platform.Match) Difference {
	d := Difference{Name: match.Name, Have: sideOf(match.Have, match.Want), Want: sideOf(match.Want, match.Have)}
	if match.Quirk != nil {
		d.Explanation = "the installer " + match.Quirk.Cause
		d.IsHarmless = match.Quirk.IsHarmless
	}
	return d
}

// sideOf cuts a reading down to the items that the other lacks, so that a message need not repeat ten equal tags.
func sideOf(own, other platform.Reading) Side {
	side := Side{Value: own.Value, Several: len(own.Items) > 1 || len(other.Items) > 1}
	extra := own.NotIn(other)
	onlyOrderDiffers := len(extra) == 0 && len(other.NotIn(own)) == 0
	if !onlyOrderDiffers {
		side.Text = secret.Plain(selector.Join(extra))
	}
	if len(extra) > 0 {
		side.Node = extra[0].Node
	}
	// The items that a provider adds to a list by itself are not a default.
	hasImpliedItems := len(own.Items) > 0 && side.Several
	side.Omitted = own.Omitted && !hasImpliedItems
	return side
}

// differingMatch returns the match of that name if it differs, or nil.
func differingMatch(matches []platform.Match, name string) *platform.Match {
	for i := range matches {
		if matches[i].Name == name && matches[i].Differs {
			return &matches[i]
		}
	}
	return nil
}
