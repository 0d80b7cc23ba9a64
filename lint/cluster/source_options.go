package cluster

import (
	"fmt"
	"math/big"
	"path"
	"slices"
	"strings"
)

// The words from which the platforms' tables are written.

func at(paths ...string) source      { return source{paths: paths} }
func firstOf(paths ...string) source { return source{paths: paths, firstOnly: true} }
func onOwner(path string) source     { return source{origin: fromOwner, paths: []string{path}} }
func inPool(path string) source      { return source{origin: fromPool, paths: []string{path}} }
func inPlatform(path string) source  { return source{origin: fromPlatform, paths: []string{path}} }

// or gives the provider's default.
func (s source) or(fallback string) source {
	s.fallback = fallback
	return s
}

// as builds each value from a map's fields. "{lun|0}" is the field lun, or 0 if that is omitted.
func (s source) as(template string) source {
	s.template = template
	return s
}

func (s source) inOrder() source {
	s.ordered = true
	return s
}

// choices marks an install-config list from which each machine takes one.
func (s source) choices() source {
	s.isChoice = true
	return s
}

func (s source) then(note string, apply func(*Machine, string) string) source {
	s.steps = append(slices.Clone(s.steps), step{note, apply})
	return s
}

// spelt takes pairs of this layer's spelling and the shared one.
func (s source) spelt(pairs ...string) source {
	var notes []string
	for pair := range slices.Chunk(pairs, 2) {
		notes = append(notes, fmt.Sprintf("`%s` is `%s`", pair[0], pair[1]))
	}
	return s.then(strings.Join(notes, ", "), func(_ *Machine, text string) string {
		for pair := range slices.Chunk(pairs, 2) {
			if pair[0] == text {
				return pair[1]
			}
		}
		return text
	})
}

// enabled reads a policy as the boolean that the other layer has.
func (s source) enabled() source { return s.spelt("Enabled", "true", "Disabled", "false") }

func (s source) anyCase() source {
	return s.then("in any case", func(_ *Machine, text string) string { return strings.ToLower(text) })
}

// without drops the values that only this layer has to write out.
func (s source) without(values ...string) source {
	return s.then("without `"+strings.Join(values, "`, `")+"`", func(m *Machine, text string) string {
		if slices.ContainsFunc(values, func(value string) bool { return m.cluster.expand(value) == text }) {
			return ""
		}
		return text
	})
}

func (s source) lastSegment() source {
	return s.then("last segment", func(_ *Machine, text string) string { return path.Base(text) })
}

func (s source) cleanPath() source {
	return s.then("as a clean path", func(_ *Machine, text string) string { return path.Clean(text) })
}

// quantity reads a Kubernetes quantity, or a number in the given unit.
func (s source) quantity(unit string) source {
	return s.then(strings.TrimSuffix("as a quantity in "+unit, " in "), func(_ *Machine, text string) string { return quantity(text + unit) })
}

// quantity gives one spelling to 16Gi and 16384Mi, or to .5 and 0.50. Other text is returned as it is.
func quantity(text string) string {
	digits := strings.TrimRight(text, "kKMGTi")
	scale := map[string]int64{"": 1, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40}[text[len(digits):]]
	if scale == 0 || len(digits) > 20 || strings.Trim(digits, "0123456789.") != "" {
		return text
	}
	amount, ok := new(big.Rat).SetString(digits)
	if !ok {
		return text
	}
	amount.Mul(amount, big.NewRat(scale, 1))
	if gibibytes := new(big.Rat).Quo(amount, big.NewRat(1<<30, 1)); gibibytes.Cmp(big.NewRat(1, 1024)) >= 0 {
		places, _ := gibibytes.FloatPrec()
		return gibibytes.FloatString(places) + "Gi"
	}
	places, _ := amount.FloatPrec()
	return amount.FloatString(places)
}
