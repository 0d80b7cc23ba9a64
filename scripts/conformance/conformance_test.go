package main

import (
	"slices"
	"strings"
	"testing"
)

func TestASampleHasNoUnexplainedDisagreement(t *testing.T) {
	p := newProduct("")
	defer p.close()
	results := slices.Concat(compareMachines(p, 300, 1), compareAPITests(p))
	var text strings.Builder
	if unexplained := report(&text, results); unexplained > 0 {
		t.Errorf("%d disagreements have no stated reason:\n%s", unexplained, &text)
	}
	// If upstream's code were not really run, it would accept everything, or nothing.
	for _, verdict := range []string{"the MachineSet is rejected", "the operator replaces a master", "rejected: "} {
		if !slices.ContainsFunc(results, func(r result) bool { return strings.HasPrefix(r.upstream, verdict) }) {
			t.Errorf("upstream never says %q", verdict)
		}
	}
}
