package implied

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A row says what one field must hold.
type row struct {
	in    target
	field reading
	want  want
	// effect says what the cluster does with the field.
	effect string

	// minor is that of the first 4.x release that satisfies the row.
	minor int
	// mayAdd is set where users are told to add values, and mayEdit where they are told to change them.
	mayAdd, mayEdit bool
	// isFatal is set if no edit could be deliberate.
	isFatal bool
	// excuse recognises what the installer itself writes today, which is then only a warning.
	excuse *condition
}

func expect(in target, field reading, w want) row { return row{in: in, field: field, want: w} }

func (r row) since(minor int) row { r.minor = minor; return r }
func (r row) addable() row        { r.mayAdd = true; return r }
func (r row) editable() row       { r.mayEdit = true; return r }
func (r row) fatal() row          { r.isFatal = true; return r }

func (r row) usual(c condition) row { r.excuse = &c; return r }

// so gives some rows their effect.
func so(effect string, rows ...row) []row {
	for i := range rows {
		rows[i].effect = effect
	}
	return rows
}

// compare gives the values that are wanted and absent, and those that are there and not wanted.
func (i implication) compare(have []item) (missing, extra []item) {
	if i.mode == anyValue {
		return nil, nil
	}
	if i.mode != someOf || len(have) == 0 {
		missing = without(i.items, have)
	}
	if i.mode != atLeast {
		extra = without(have, i.items)
	}
	return missing, extra
}

func without(items, others []item) (rest []item) {
	for _, candidate := range items {
		if !slices.ContainsFunc(others, candidate.equals) {
			rest = append(rest, candidate)
		}
	}
	return rest
}

func (i item) equals(other item) bool {
	if i.text != other.text {
		return isSameAddress(i.text, other.text)
	}
	// Two credentials look alike once they are redacted.
	return !strings.Contains(i.text, manifest.Redacted) || i.fingerprint == other.fingerprint
}

func (i item) isPlaceholder() bool {
	return i.node != nil && i.line == 0 && i.node.IsPlaceholder()
}

// isSameAddress allows for the many spellings of IPv6.
func isSameAddress(a, b string) bool {
	first, err := netip.ParsePrefix(a)
	second, _ := netip.ParsePrefix(b)
	return err == nil && first == second
}
