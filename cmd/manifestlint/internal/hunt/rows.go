package hunt

import (
	"cmp"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
)

// An Outcome says what became of a value.
type Outcome string

// The outcomes.
const (
	Landed  Outcome = "landed"
	Partial Outcome = "partial"
	Ignored Outcome = "ignored"
	Refused Outcome = "refused"
	Crashed Outcome = "crashed"
	Untried Outcome = "untried"
)

// A Row is one value of a setting, in one place.
type Row struct {
	Platform string          `json:"platform"`
	Setting  string          `json:"setting"`
	Place    Place           `json:"place"`
	Value    string          `json:"value"`
	Outcome  Outcome         `json:"outcome"`
	Reached  []cluster.Layer `json:"reached"`
	// Reason says why there was no generation, or why a value that did not land is no fault.
	Reason string `json:"reason,omitempty"`
	// IsOmission is set if the setting was left out or emptied, which has a row only if the installer panicked.
	IsOmission bool `json:"-"`
}

// A result is what became of a value in one place. wrong has the layers that differ from those of both pools together.
type result struct {
	outcome Outcome
	reason  string
	wrong   []cluster.Layer
}

func (l *lab) rowsOf(s *setting) (rows []Row) {
	places := s.home
	if s.isOfPools() {
		places = []Place{ControlPlane, Compute, DefaultPool}
	}
	for _, place := range places {
		row := Row{Platform: l.platform, Setting: s.name(), Place: place, Outcome: Untried, Reached: []cluster.Layer{}}
		earlier := len(rows)
		for _, a := range s.attempts {
			row.Value = a.redact(a.value.String())
			if filled, wasTried := l.fill(row, s, a); wasTried {
				rows = append(rows, filled)
			}
		}
		if len(rows) == earlier {
			row.Value, row.Reason = "", cmp.Or(s.example.Skip, l.whyNotApart())
			rows = append(rows, row)
		}
	}
	return rows
}

func (l *lab) whyNotApart() string {
	if l.ctx.Err() != nil {
		return "the run was interrupted"
	}
	return "the pools accepted no value to compare it with"
}

func (l *lab) fill(row Row, s *setting, a attempt) (filled Row, wasTried bool) {
	apart, wasApart := s.apart[placedValue{row.Place, a.value}]
	switch {
	case row.Place == DefaultPool && !wasApart:
		return row, false
	case wasApart && apart.outcome != Landed && apart.outcome != Partial:
		row.Outcome, row.Reason = apart.outcome, apart.reason
	case !a.generated():
		row.Outcome, row.Reason = a.outcome, a.reason
	case row.Place != DefaultPool && !slices.Contains(a.places, row.Place):
		row.Outcome, row.Reason = Refused, "the installer accepts it only in "+string(a.places[0])
	default:
		l.fillLanding(&row, s, a)
		if apart.outcome == Partial {
			row.amend(apart)
		}
	}
	return row, true
}

// fillLanding goes by the pair in which the value did least.
func (l *lab) fillLanding(row *Row, s *setting, a attempt) {
	own := slices.DeleteFunc(slices.Clone(s.pairs), func(p pair) bool {
		return p.before.value != a.value && p.after.value != a.value || row.Place != DefaultPool && !slices.Contains(p.places, row.Place)
	})
	if len(own) == 0 {
		row.Reason = "the installer accepted no second value to compare it with"
		return
	}
	// A pair that only one pool accepts says nothing of the other's share of the default.
	widest := slices.MaxFunc(own, func(a, b pair) int { return len(a.places) - len(b.places) })
	own = slices.DeleteFunc(own, func(p pair) bool { return row.Place == DefaultPool && len(p.places) < len(widest.places) })
	isRelevant := func(layer cluster.Layer) bool {
		return !slices.Contains(bothPools, row.Place) || !slices.Contains(layersOf(otherPool(row.Place)), layer)
	}
	reachOf := func(p pair) []cluster.Layer {
		return slices.DeleteFunc(p.effect.layers(), func(layer cluster.Layer) bool { return !isRelevant(layer) })
	}
	least := slices.MinFunc(own, func(a, b pair) int { return len(reachOf(a)) - len(reachOf(b)) })
	row.Outcome, row.Reached = Landed, reachOf(least)
	for _, symptom := range l.symptomsOf(s, least) {
		if isRelevant(cluster.Layer(symptom)) {
			row.Outcome, row.Reason = Partial, cmp.Or(row.Reason, s.example.Expected[symptom])
		}
	}
	if len(row.Reached) == 0 {
		row.Outcome = Ignored
	}
}

// amend takes away the layers that a place by itself misses, and adds those of the other pool that it reaches.
func (row *Row) amend(apart result) {
	row.Reached = slices.DeleteFunc(slices.Clone(allLayers), func(layer cluster.Layer) bool {
		return slices.Contains(row.Reached, layer) == slices.Contains(apart.wrong, layer)
	})
	row.Outcome, row.Reason = Partial, apart.reason
	if len(row.Reached) == 0 {
		row.Outcome = Ignored
	}
}
