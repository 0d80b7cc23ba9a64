package hunt

import (
	"cmp"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
)

// An Outcome says what became of a value.
type Outcome string

const (
	// Landed means that the value reached every layer that it should.
	Landed Outcome = "landed"
	// Partial means that it missed some layer, or reached one of the other pool.
	Partial Outcome = "partial"
	// Ignored means that it changed nothing.
	Ignored Outcome = "ignored"
	// Rejected means that the installer rejected the config.
	Rejected Outcome = "refused"
	// Crashed means that the installer panicked.
	Crashed Outcome = "crashed"
	// Untried means that there was no run, or nothing to compare it with.
	Untried Outcome = "untried"
)

// label returns the words that a report shows for the outcome.
func (o Outcome) label() string {
	switch o {
	case Landed:
		return "applied"
	case Partial:
		return "partly applied"
	case Ignored:
		return "no effect"
	case Rejected:
		return "rejected"
	case Untried:
		return "not tried"
	default:
		return string(o)
	}
}

// A Row is one value of a setting, in one place.
type Row struct {
	Platform string          `json:"platform"`
	Setting  string          `json:"setting"`
	Place    Place           `json:"place"`
	Value    string          `json:"value"`
	Outcome  Outcome         `json:"outcome"`
	Reached  []cluster.Layer `json:"reached"`
	// Reason says why there was no generation, or why a value that did not land is not a bug.
	Reason string `json:"reason,omitempty"`
	// IsOmission is set if the setting was left out or emptied. That has a row only if the installer panicked.
	IsOmission bool `json:"-"`
	// IsSkipped is set if the setting's example says not to try it, or it needs an example and has none.
	IsSkipped bool `json:"-"`
}

// newRow returns the row of a setting that was not tried.
func newRow(platform, setting string, place Place) Row {
	return Row{Platform: platform, Setting: setting, Place: place, Outcome: Untried, Reached: []cluster.Layer{}}
}

// rowsOf returns a row for each value of a setting in each place, and one for each place in which no value was tried.
func (r *runner) rowsOf(s *setting) []Row {
	places := s.places
	if s.isOfPools() {
		places = []Place{ControlPlane, Compute, DefaultPool}
	}
	var rows []Row
	for _, place := range places {
		rowsBefore := len(rows)
		for _, a := range s.attempts {
			if row, wasTried := r.rowOf(s, a, place); wasTried {
				rows = append(rows, row)
			}
		}
		if len(rows) == rowsBefore {
			row := newRow(r.platform, s.name(), place)
			row.Reason = r.whyUntried(s)
			row.IsSkipped = s.example.Skip != ""
			rows = append(rows, row)
		}
	}
	return rows
}

func (r *runner) whyUntried(s *setting) string {
	switch {
	case s.example.Skip != "":
		return s.example.Skip
	case r.ctx.Err() != nil:
		return interruptedReason
	default:
		return "the installer accepted no value in controlPlane or compute to compare with"
	}
}

// rowOf returns the row of one value in one place. It reports false if the value was not tried there.
func (r *runner) rowOf(s *setting, a attempt, place Place) (Row, bool) {
	alone, wasTriedAlone := s.placements[placedValue{place: place, value: a.value}]
	if place == DefaultPool && !wasTriedAlone {
		return Row{}, false
	}
	failedAlone := wasTriedAlone && alone.outcome != Landed && alone.outcome != Partial

	row := newRow(r.platform, s.name(), place)
	row.Value = a.trial.redact(a.value.String())
	switch {
	case failedAlone:
		row.Outcome = alone.outcome
		row.Reason = alone.reason
	case !a.trial.generated():
		row.Outcome = a.trial.outcome
		row.Reason = a.trial.reason
	case place != DefaultPool && !slices.Contains(a.places, place):
		row.Outcome = Rejected
		row.Reason = "the installer accepts it only in " + string(a.places[0])
	default:
		r.fillFromPairs(&row, s, a.value)
		if alone.outcome == Partial {
			row.applyPartialPlacement(alone)
		}
	}
	return row, true
}

// fillFromPairs sets a row's outcome and layers from the pair in which its value did least.
func (r *runner) fillFromPairs(row *Row, s *setting, value Value) {
	pairs := s.pairsFor(value, row.Place)
	if len(pairs) == 0 {
		row.Reason = "the installer accepted only one value, so there was nothing to compare it with"
		return
	}
	weakest := pairs[0]
	for _, p := range pairs[1:] {
		if len(layersReachedFrom(row.Place, p)) < len(layersReachedFrom(row.Place, weakest)) {
			weakest = p
		}
	}

	row.Outcome = Landed
	row.Reached = layersReachedFrom(row.Place, weakest)
	for _, symptom := range r.symptomsOf(s, weakest) {
		if !isOfOtherPool(cluster.Layer(symptom), row.Place) {
			row.Outcome = Partial
			row.Reason = cmp.Or(row.Reason, s.example.Expected[symptom])
		}
	}
	if len(row.Reached) == 0 {
		row.Outcome = Ignored
	}
}

// pairsFor returns the pairs that say what a value does in a place. For the default pool those are the pairs
// that the most pools accept, since one that only a single pool accepts says nothing about the other's machines.
func (s *setting) pairsFor(value Value, place Place) []pair {
	var withValue []pair
	mostPools := 0
	for _, p := range s.pairs {
		if p.before.value == value || p.after.value == value {
			withValue = append(withValue, p)
			mostPools = max(mostPools, len(p.places))
		}
	}
	var pairs []pair
	for _, p := range withValue {
		isRelevant := slices.Contains(p.places, place)
		if place == DefaultPool {
			isRelevant = len(p.places) == mostPools
		}
		if isRelevant {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// layersReachedFrom returns the layers that a pair changes, without those that the other pool accounts for. It never returns nil.
func layersReachedFrom(place Place, p pair) []cluster.Layer {
	reached := []cluster.Layer{}
	for _, layer := range p.effect.layers() {
		if !isOfOtherPool(layer, place) {
			reached = append(reached, layer)
		}
	}
	return reached
}

// isOfOtherPool reports whether a place is one of the two pools, and a layer describes the machines of the other.
func isOfOtherPool(layer cluster.Layer, place Place) bool {
	return slices.Contains(bothPools, place) && slices.Contains(layersOf(otherPool(place)), layer)
}

// applyPartialPlacement corrects a row by what its value does in that place alone.
// A wrong layer is removed if the row has it, since the value misses it, and otherwise added, since the value leaks into it.
func (row *Row) applyPartialPlacement(alone placementResult) {
	reached := []cluster.Layer{}
	for _, layer := range allLayers {
		isExpected := slices.Contains(row.Reached, layer)
		isWrong := slices.Contains(alone.wrongLayers, layer)
		if isExpected != isWrong {
			reached = append(reached, layer)
		}
	}
	row.Reached = reached
	row.Reason = alone.reason
	row.Outcome = Partial
	if len(reached) == 0 {
		row.Outcome = Ignored
	}
}
