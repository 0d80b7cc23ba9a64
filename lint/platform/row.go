package platform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Pair is one setting in the two layers.
type Pair struct{ CAPI, MAPI Source }

// Read reads the setting from the machine's own layer.
func (p *Pair) Read(m *View) Reading {
	if m.IsCAPI {
		return p.CAPI.Read(m)
	}
	return p.MAPI.Read(m)
}

// InstanceType is the name of a table's first row, where the platform has such a thing.
const InstanceType = "instance type"

// A Row is one setting that the layers share, and the install-config's word for it, if it has one.
type Row struct {
	Name string
	Pair
	Config Source
	// Details are compared in each item that both sides have, and noun is what such an item is called.
	Details []Row
	noun    string

	exception  *exception
	usual      *Usual
	allowsMore bool
}

type exception struct {
	note  string
	holds func(capi, mapi *View) bool
}

// A Usual difference is one that the installer itself writes.
type Usual struct {
	// Cause completes "the installer ...".
	Cause string
	// IsHarmless is set if every cluster has the difference, and works.
	IsHarmless bool

	holds func(m *View, capi, mapi Reading) bool
}

// A Match is one setting, read in two places, and cut down to what can be compared.
type Match struct {
	Name       string
	Have, Want Reading
	// Unknown says why some or all of it cannot be compared.
	Unknown manifest.Reason
	// IsCompared is false if nothing is left, or if neither place sets it and their defaults agree.
	IsCompared, Differs bool
	Usual               *Usual

	// These are set by [Row.Layers]. For a detail, the machines stand in its items.
	row        *Row
	capi, mapi *View
}

// Layers holds a master's CAPI form, as Have, against its MAPI form.
func (r *Row) Layers(capi, mapi *View) []Match {
	if r.exception != nil && r.exception.holds(capi, mapi) {
		return nil
	}
	built, recorded := r.CAPI.Read(capi), r.MAPI.Read(mapi)
	if built.saysNothing || recorded.saysNothing || built.Omitted && recorded.Omitted && !defaultsDiffer(built, recorded) {
		return unknownOf(r.Name, built, recorded)
	}
	match := newMatch(r.Name, built, recorded)
	match.row, match.capi, match.mapi = r, capi, mapi
	match.dropIncomparable(capi.InfraID)
	match.Differs = match.IsCompared && !match.Have.Equals(match.Want) && (!r.allowsMore || len(match.Have.Lacking(match.Want)) > 0)
	if match.Differs && r.usual != nil && r.usual.holds(capi, built, recorded) {
		match.Usual = r.usual
	}
	return r.withDetails(match, func(detail *Row, have, want Item) []Match {
		return detail.Layers(capi.within(have.Node), mapi.within(want.Node))
	})
}

// defaultsDiffer leaves out a default that follows from another setting, which is then the cause.
func defaultsDiffer(a, b Reading) bool {
	hasOwn := func(r Reading) bool { return len(r.Items) > 0 && !r.followsOthers }
	return (hasOwn(a) && hasOwn(b) || a.hasImplied || b.hasImplied) && !a.Equals(b)
}

func unknownOf(name string, a, b Reading) []Match {
	if a.saysNothing || b.saysNothing || a.Unknown+b.Unknown == "" {
		return nil
	}
	return []Match{newMatch(name, a, b)}
}

// AgainstConfig holds a machine, as Have, against an install-config, which the second machine stands in.
func (r *Row) AgainstConfig(m, inConfig *View) []Match {
	if !r.Config.IsDefined() {
		return nil
	}
	return r.againstConfig(r.Read, m, inConfig)
}

// ReadingAgainstConfig is AgainstConfig for a setting that was read in another way.
func (r *Row) ReadingAgainstConfig(have Reading, m, inConfig *View) []Match {
	return r.againstConfig(func(*View) Reading { return have }, m, inConfig)
}

// againstConfig reads the machine only if the config has something to say, which it seldom has.
func (r *Row) againstConfig(read func(*View) Reading, m, inConfig *View) []Match {
	want := r.Config.Read(inConfig)
	if want.Omitted && want.Unknown == "" {
		return nil
	}
	have := read(m)
	match := newMatch(r.Name, have, want)
	if len(have.Items) == 1 && len(want.Items) == 1 {
		match.dropIncomparable(m.InfraID)
	}
	switch {
	case !match.IsCompared || match.Want.Omitted:
		match.IsCompared = false
	case r.Config.isChoice:
		match.Differs = len(match.Have.Items) == 0 || len(match.Have.Lacking(match.Want)) > 0
	default:
		// A machine may have more than the config asks for, such as the installer's own tags.
		match.Differs = len(match.Want.Lacking(match.Have)) > 0
	}
	return r.withDetails(match, func(detail *Row, have, want Item) []Match {
		return detail.AgainstConfig(m.within(have.Node), inConfig.within(want.Node))
	})
}

func (r *Row) withDetails(list Match, compare func(detail *Row, have, want Item) []Match) []Match {
	matches := []Match{list}
	// Where order counts, an item that is out of place has no partner.
	if len(r.Details) == 0 || !list.IsCompared || list.Differs && list.Have.ordered {
		return matches
	}
	unpaired := slices.Clone(list.Want.Items)
	for position, have := range list.Have.Items {
		index := slices.IndexFunc(unpaired, func(want Item) bool { return want.actual == have.actual })
		if index < 0 {
			continue
		}
		for i := range r.Details {
			for _, detail := range compare(&r.Details[i], have, unpaired[index]) {
				detail.Name = fmt.Sprintf("%s of %s", detail.Name, r.nameItem(position, have))
				matches = append(matches, detail)
			}
		}
		unpaired = slices.Delete(unpaired, index, index+1)
	}
	return matches
}

// nameItem fills in a noun, in which "#" stands for the item's position and "*" for its text.
func (r *Row) nameItem(position int, item Item) string {
	return strings.NewReplacer("#", fmt.Sprint(position+1), "*", item.Text).Replace(r.noun)
}

func newMatch(name string, have, want Reading) Match {
	match := Match{Name: name, Have: have, Want: want, Unknown: have.Unknown}
	if match.Unknown == "" {
		match.Unknown = want.Unknown
	}
	if match.Unknown != "" {
		return match
	}
	match.IsCompared = true
	if open := slices.Concat(have.openItems, want.openItems); len(open) > 0 {
		isOpen := func(item Item) bool {
			return slices.ContainsFunc(open, func(start string) bool { return strings.HasPrefix(item.actual, start) })
		}
		match.drop(isOpen, isOpen, manifest.PlaceholderReason)
	}
	return match
}

// MatchOf compares two readings as they are.
func MatchOf(name string, have, want Reading) Match {
	match := newMatch(name, have, want)
	match.Differs = match.IsCompared && !match.Have.Equals(match.Want)
	return match
}

func (m *Match) drop(fromHave, fromWant func(Item) bool, why manifest.Reason) {
	m.Have, m.Want, m.Unknown = m.Have.without(fromHave), m.Want.without(fromWant), why
	m.IsCompared = len(m.Have.Items)+len(m.Want.Items) > 0
}

// dropIncomparable sets aside each id for which the other side has a spare name, since the two may be one thing.
// A name with the infraID in it is of something that is yet to be made, and so has no id.
func (m *Match) dropIncomparable(infraID string) {
	hasID := func(r Reading) bool { return slices.ContainsFunc(r.Items, func(item Item) bool { return item.isID }) }
	if !m.IsCompared || !hasID(m.Have) && !hasID(m.Want) {
		return
	}
	isNew := func(item Item) bool { return infraID != "" && strings.Contains(item.actual, infraID) }
	var ofHave, ofWant []Item
	spare := m.Want.Lacking(m.Have)
	for _, have := range m.Have.Lacking(m.Want) {
		index := slices.IndexFunc(spare, func(want Item) bool { return want.isID != have.isID && !isNew(want) && !isNew(have) })
		if index >= 0 {
			ofHave, ofWant = append(ofHave, have), append(ofWant, spare[index])
			spare = slices.Delete(spare, index, index+1)
		}
	}
	if len(ofHave) > 0 {
		among := func(items []Item) func(Item) bool {
			return func(item Item) bool { return slices.Contains(items, item) }
		}
		m.drop(among(ofHave), among(ofWant), "one side gives an id and the other a name, which may be the same thing")
	}
}
