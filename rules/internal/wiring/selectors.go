package wiring

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// A scope holds the MachineSets that can select each other's Machines.
type scope struct{ group, namespace, batch string }

// checkSharedSelectors reports each set that selects another's Machines, or whose own are selected by another.
// Of the two, the finding is on the added set, or else on the one whose name sorts last.
func checkSharedSelectors(p *lint.Pass, sets []*cluster.Machine) {
	var own, added []*cluster.Machine // both sorted by name, as sets is
	for _, set := range sets {
		if set.IsAddedSet() {
			added = append(added, set)
		} else {
			own = append(own, set)
		}
	}
	byScope := map[scope][]*cluster.Machine{}
	for _, set := range slices.Concat(own, added) {
		object := lookup.SetOf(set)
		key := scope{group: object.Group, namespace: object.Namespace, batch: object.SameClusterKey}
		byScope[key] = append(byScope[key], set)
	}
	overlaps := map[*cluster.Machine]*cluster.Machine{}
	for _, inScope := range byScope {
		for later, earlier := range findOverlaps(inScope) {
			overlaps[inScope[later]] = inScope[earlier]
		}
	}

	for _, set := range sets {
		other := overlaps[set]
		// Two sets of one name are duplicate-object's to report.
		if other == nil || other.Name == set.Name {
			continue
		}
		predicate := fmt.Sprintf("its selector overlaps with that of %s; one MachineSet may adopt or delete the other's Machines",
			other.Name)
		p.Report(lint.Finding{
			Subject:   set.Name,
			Predicate: predicate,
			Location:  lint.AtNode(selectorOf(set)),
			Related:   []lint.Related{{Location: lint.AtNode(selectorOf(other)), Message: "the other MachineSet's selector"}},
		})
	}
	if len(sets) > 1 {
		p.Checked()
	}
}

func selectorOf(set *cluster.Machine) *manifest.Node {
	return lookup.SetOf(set).Root.Get("spec.selector")
}

// firstOverlaps maps the index of a set to that of the first earlier one that it selects, or that selects it.
type firstOverlaps map[int]int

func (o firstOverlaps) add(later, earlier int) {
	if earlier >= later {
		return
	}
	if known, found := o[later]; !found || earlier < known {
		o[later] = earlier
	}
}

// findOverlaps finds the sets that select each other's Machines.
// Each distinct selector is matched once, so that thousands of sets do not take quadratic time.
func findOverlaps(sets []*cluster.Machine) firstOverlaps {
	index := indexTemplates(sets)
	overlaps := firstOverlaps{}
	selectedBy := map[string][]int{}
	for owner, set := range sets {
		node := selectorOf(set)
		selector, isValid := lookup.Selector(node)
		if !isValid || selector.Empty() {
			continue
		}
		selected, isKnown := selectedBy[selector.String()]
		if !isKnown {
			selected = index.matching(selector, lookup.Labels(node.Key("matchLabels")))
			selectedBy[selector.String()] = selected
			for _, other := range selected {
				overlaps.add(other, owner)
			}
		}
		if len(selected) > 0 {
			overlaps.add(owner, selected[0])
		}
	}
	return overlaps
}

// A templateIndex holds the labels that each set gives its Machines.
type templateIndex struct {
	labels []labels.Set
	all    []int
	having map[label][]int
}

type label struct{ key, value string }

func indexTemplates(sets []*cluster.Machine) templateIndex {
	index := templateIndex{having: map[label][]int{}}
	for i, set := range sets {
		own := lookup.Labels(lookup.SetOf(set).Root.Get("spec.template.metadata.labels"))
		index.labels = append(index.labels, own)
		index.all = append(index.all, i)
		for key, value := range own {
			l := label{key: key, value: value}
			index.having[l] = append(index.having[l], i)
		}
	}
	return index
}

// matching returns, in order, the sets whose Machines a selector selects.
// It tries only those that have the rarest of its required labels.
func (x templateIndex) matching(selector labels.Selector, required labels.Set) []int {
	candidates := x.all
	for key, value := range required {
		if having := x.having[label{key: key, value: value}]; len(having) < len(candidates) {
			candidates = having
		}
	}
	var selected []int
	for _, i := range candidates {
		if selector.Matches(x.labels[i]) {
			selected = append(selected, i)
		}
	}
	return selected
}
