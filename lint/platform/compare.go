package platform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
	"github.com/manifestlint/manifestlint/lint/selector"
)

// A Match is the comparison of one setting in two descriptions of a machine.
type Match struct {
	Name string
	// Have and Want are cut down to the items that can be compared.
	Have, Want Reading
	// Unknown says why some or all of the setting cannot be compared.
	Unknown manifest.Reason
	// IsCompared is false if nothing is left to compare.
	IsCompared bool
	Differs    bool
	// Quirk is set if the installer itself writes this difference.
	Quirk *InstallerQuirk

	// These are set by [Row.CompareLayers]. For a detail, the views are of the two items.
	row        *Row
	capi, mapi *View
}

// CompareLayers compares a master's CAPI machine, as Have, with its MAPI Machine. It returns the row's match, and then
// those of its details. It returns none if neither layer has the setting and their defaults agree.
func (r *Row) CompareLayers(capi, mapi *View) []Match {
	if r.skip != nil && r.skip.applies(capi, mapi) {
		return nil
	}
	inCAPI := r.CAPI.Read(capi)
	inMAPI := r.MAPI.Read(mapi)
	if inCAPI.isUnspecified || inMAPI.isUnspecified {
		return nil
	}
	if inCAPI.Omitted && inMAPI.Omitted && !defaultsDiffer(inCAPI, inMAPI) {
		if inCAPI.IsKnown() && inMAPI.IsKnown() {
			return nil
		}
		return []Match{newMatch(r.Name, inCAPI, inMAPI)}
	}

	match := newMatch(r.Name, inCAPI, inMAPI)
	match.row = r
	match.capi = capi
	match.mapi = mapi
	match.dropIDsAgainstNames(capi.InfraID)
	match.Differs = match.IsCompared && !match.Have.Equals(match.Want)
	if match.Differs && r.allowsMoreMAPI {
		match.Differs = len(match.Have.NotIn(match.Want)) > 0
	}
	if match.Differs && r.quirk != nil && r.quirk.matches(capi, inCAPI, inMAPI) {
		match.Quirk = r.quirk
	}
	return r.addDetails(match, capi, mapi, (*Row).CompareLayers)
}

// defaultsDiffer reports whether two omitted settings have different effects.
// A default that follows from another setting does not count, since that setting is then the cause.
func defaultsDiffer(a, b Reading) bool {
	bothAreFixed := hasFixedDefault(a) && hasFixedDefault(b)
	if !bothAreFixed && !a.hasImplicitItems && !b.hasImplicitItems {
		return false
	}
	return !a.Equals(b)
}

func hasFixedDefault(r Reading) bool { return len(r.Items) > 0 && !r.isComputedDefault }

// CompareMachines compares two machines of one layer. It leaves out the details that may rightly be a machine's own.
func (r *Row) CompareMachines(a, b *View) []Match {
	return r.addDetails(compare(r.Name, r.Read(a), r.Read(b)), a, b, compareSharedDetail)
}

func compareSharedDetail(detail *Row, a, b *View) []Match {
	if detail.skip != nil {
		return nil
	}
	return detail.CompareMachines(a, b)
}

// CompareWithConfig compares a machine, as Have, with the install-config that the second view has.
// It returns no match if the config does not have the setting.
func (r *Row) CompareWithConfig(m, inConfig *View) []Match {
	// The config seldom has a setting, so it is read first.
	want := r.Config.Read(inConfig)
	if want.Omitted && want.IsKnown() {
		return nil
	}
	return r.compareWithConfig(r.Read(m), want, m, inConfig)
}

// CompareReadingWithConfig is like [Row.CompareWithConfig], for a setting of the machine that was read in another way.
func (r *Row) CompareReadingWithConfig(have Reading, m, inConfig *View) []Match {
	want := r.Config.Read(inConfig)
	if want.Omitted && want.IsKnown() {
		return nil
	}
	return r.compareWithConfig(have, want, m, inConfig)
}

func (r *Row) compareWithConfig(have, want Reading, m, inConfig *View) []Match {
	match := newMatch(r.Name, have, want)
	if len(have.Items) == 1 && len(want.Items) == 1 {
		match.dropIDsAgainstNames(m.InfraID)
	}
	switch {
	case !match.IsCompared || match.Want.Omitted:
		match.IsCompared = false
	case r.Config.isChoice:
		match.Differs = len(match.Have.Items) == 0 || len(match.Have.NotIn(match.Want)) > 0
	default:
		// A machine may have more than the config asks for, such as the installer's own tags.
		match.Differs = len(match.Want.NotIn(match.Have)) > 0
	}
	return r.addDetails(match, m, inConfig, (*Row).CompareWithConfig)
}

// A comparer compares one row in two views.
type comparer func(r *Row, have, want *View) []Match

// addDetails returns the match of a list, followed by those of the details of each item that both sides have.
func (r *Row) addDetails(list Match, have, want *View, compareDetail comparer) []Match {
	matches := []Match{list}
	if len(r.Details) == 0 || !list.IsCompared {
		return matches
	}
	// Where order counts, an item that is out of place has no partner.
	if list.Differs && list.Have.isOrdered {
		return matches
	}
	unpaired := slices.Clone(list.Want.Items)
	for position, item := range list.Have.Items {
		partner := indexOfText(unpaired, item.Text)
		if partner < 0 {
			continue
		}
		for i := range r.Details {
			for _, detail := range compareDetail(&r.Details[i], have.within(item.Node), want.within(unpaired[partner].Node)) {
				detail.Name += " of " + r.nameOfItem(position, item)
				matches = append(matches, detail)
			}
		}
		unpaired = slices.Delete(unpaired, partner, partner+1)
	}
	return matches
}

// indexOfText returns the index of the first item with a text, or -1.
func indexOfText(items []selector.Item, text secret.Text) int {
	for i := range items {
		if items[i].Text.Equal(text) {
			return i
		}
	}
	return -1
}

func (r *Row) nameOfItem(position int, item selector.Item) string {
	name := strings.ReplaceAll(r.itemName, "#", strconv.Itoa(position+1))
	return strings.ReplaceAll(name, "*", item.String())
}

// compare compares two readings as they are.
func compare(name string, have, want Reading) Match {
	match := newMatch(name, have, want)
	match.Differs = match.IsCompared && !match.Have.Equals(match.Want)
	return match
}

// newMatch pairs two readings, less the items that a placeholder may stand for. It does not set Differs.
func newMatch(name string, have, want Reading) Match {
	match := Match{Name: name, Have: have, Want: want, Unknown: cmp.Or(have.Unknown, want.Unknown)}
	if match.Unknown != "" {
		return match
	}
	match.IsCompared = true
	if partial := slices.Concat(have.partial, want.partial); len(partial) > 0 {
		match.drop(have.startingWith(partial), want.startingWith(partial), manifest.PlaceholderReason)
	}
	return match
}

// drop takes items that cannot be compared out of both sides.
func (m *Match) drop(fromHave, fromWant []selector.Item, reason manifest.Reason) {
	m.Have = m.Have.without(fromHave)
	m.Want = m.Want.without(fromWant)
	m.Unknown = reason
	m.IsCompared = len(m.Have.Items) > 0 || len(m.Want.Items) > 0
}

// dropIDsAgainstNames drops each unmatched id together with an unmatched name of the other side, since the two may be one thing.
func (m *Match) dropIDsAgainstNames(infraID string) {
	hasID := m.Have.hasID() || m.Want.hasID()
	if !m.IsCompared || !hasID {
		return
	}
	var fromHave, fromWant []selector.Item
	unmatched := m.Want.NotIn(m.Have)
	for _, have := range m.Have.NotIn(m.Want) {
		for i, want := range unmatched {
			if mayBeSame(have, want, infraID) {
				fromHave = append(fromHave, have)
				fromWant = append(fromWant, want)
				unmatched = slices.Delete(unmatched, i, i+1)
				break
			}
		}
	}
	if len(fromHave) > 0 {
		m.drop(fromHave, fromWant, "one manifest refers to a resource by ID and the other by name, so they cannot be compared")
	}
}

// mayBeSame reports whether two items may be the id and the name of one thing.
func mayBeSame(a, b selector.Item, infraID string) bool {
	if a.IsID == b.IsID {
		return false
	}
	if infraID == "" {
		return true
	}
	// A name with the infraID in it is of something that is yet to be made, and so has no id.
	return !strings.Contains(a.String(), infraID) && !strings.Contains(b.String(), infraID)
}
