package cpms

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
)

// A plan is what the operator would do about failure domains on its first pass.
type plan struct {
	made    bool
	unknown string
	moves   []move
}

type move struct {
	master *cluster.Master
	from   cluster.Value
	to     *cluster.FailureDomain
	listed bool // the master's own failure domain is in the list
}

func planOf(c *cluster.Cluster) plan {
	set := c.CPMS
	// A master that is being deleted claims no slot, and its successor shares its index.
	masters := slices.DeleteFunc(c.MAPIMasters(), func(m *cluster.Master) bool {
		return m.MAPI.Object.Root.Get("metadata.deletionTimestamp").IsSet()
	})
	if set.Unreadable != "" {
		return plan{unknown: set.Unreadable}
	}
	masters = slices.CompactFunc(masters, func(a, b *cluster.Master) bool { return a.Index == b.Index && a.Index >= 0 })

	domains := map[string]*cluster.FailureDomain{}
	var listed, held []string
	for _, domain := range set.Domains {
		if domain.Key.Unknown != "" {
			return plan{unknown: domain.Key.Unknown}
		}
		if !domain.Blank && domains[domain.Key.Text] == nil {
			domains[domain.Key.Text] = domain
			listed = append(listed, domain.Key.Text)
		}
	}
	switch {
	case len(listed) == 0 || len(masters) == 0 && !set.Object.IsLive():
		return plan{}
	case len(masters) == 0:
		return plan{unknown: "no master Machines were supplied"}
	}
	for _, master := range masters {
		key := set.DomainOf(master.MAPI)
		if key.Unknown != "" {
			return plan{unknown: key.Unknown}
		}
		held = append(held, key.Text)
	}
	replicas, _ := set.Object.Root.Get("spec.replicas").Int()
	const mostReplicas = 5 // that the API allows
	result := plan{made: true}
	for i, key := range assign(listed, held, min(replicas, mostReplicas)) {
		if key != held[i] {
			result.moves = append(result.moves, move{masters[i], set.DomainOf(masters[i].MAPI), domains[key], domains[held[i]] != nil})
		}
	}
	return result
}

// assign follows the operator's algorithm. Given the distinct failure domains, and the one that
// holds each master, it returns the one that each master should be in.
func assign(listed, held []string, replicas int) []string {
	crowd := map[string]int{}
	for _, domain := range held {
		crowd[domain]++
	}
	// Domains that hold a master come first, and are dealt round-robin into slots.
	order := slices.SortedFunc(slices.Values(listed), func(a, b string) int {
		return cmp.Or(min(crowd[b], 1)-min(crowd[a], 1), strings.Compare(a, b))
	})
	slots := make([]string, max(replicas, len(held)))
	for i := range slots {
		slots[i] = order[i%len(order)]
	}
	used := order[:min(len(order), len(slots))]
	fairShare := (len(slots) + len(used) - 1) / len(used)

	var leftover []int
	for i, domain := range held {
		if slot := slices.Index(slots, domain); slot >= 0 {
			slots = slices.Delete(slots, slot, slot+1)
		} else {
			leftover = append(leftover, i)
		}
	}
	wanted := slices.Clone(held)
	for n, i := range leftover {
		if !slices.Contains(used, held[i]) || crowd[held[i]] > fairShare {
			wanted[i] = slots[n]
			crowd[held[i]]--
			crowd[wanted[i]]++
		}
	}
	return wanted
}
