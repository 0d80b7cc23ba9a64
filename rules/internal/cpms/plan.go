package cpms

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A plan is what the operator would do about failure domains on its first pass.
type plan struct {
	made    bool
	unknown manifest.Reason
	moves   []move
	// unused is a failure domain that holds no master while another holds two, or nil.
	unused *cluster.FailureDomain
}

type move struct {
	master *cluster.Master
	from   manifest.Value
	to     *cluster.FailureDomain
	listed bool // the master's own failure domain is in the list
}

func planOf(c *cluster.Cluster) plan {
	set := c.CPMS
	if set.Unreadable != "" {
		return plan{unknown: set.Unreadable}
	}
	masters := newestOfEachIndex(c.MAPIMasters())
	domains := map[string]*cluster.FailureDomain{}
	var listed []string
	for _, domain := range set.Domains {
		if domain.Key.Unknown != "" {
			return plan{unknown: domain.Key.Unknown}
		}
		if !domain.Blank && domains[domain.Key.String()] == nil {
			domains[domain.Key.String()] = domain
			listed = append(listed, domain.Key.String())
		}
	}
	switch {
	case len(listed) == 0 || len(masters) == 0 && !set.Object.IsLive():
		return plan{}
	case len(masters) == 0:
		return plan{unknown: "no master Machines were supplied"}
	}
	var seats []seat
	crowd := map[string]int{}
	for _, master := range masters {
		key := set.DomainOf(master.MAPI)
		if key.Unknown != "" {
			return plan{unknown: key.Unknown}
		}
		seats = append(seats, seat{master.Index, key.String(), isLeaving(c, master.Index)})
		crowd[key.String()]++
	}
	replicas, _ := set.Object.Root.Get("spec.replicas").Int()
	const mostReplicas = 5 // that the API allows
	result := plan{made: true}
	for i, key := range assign(listed, seats, min(replicas, mostReplicas)) {
		if held := seats[i].domain; key != held && !seats[i].isLeaving {
			result.moves = append(result.moves, move{masters[i], set.DomainOf(masters[i].MAPI), domains[key], domains[held] != nil})
		}
	}
	if free := slices.IndexFunc(listed, func(key string) bool { return crowd[key] == 0 }); free >= 0 && len(crowd) < len(seats) {
		result.unused = domains[listed[free]]
	}
	return result
}

// ZoneOfReplacement is its Machine's zone, unless the operator would move the master.
func ZoneOfReplacement(c *cluster.Cluster, master *cluster.Master) manifest.Value {
	if c.CPMS != nil {
		for _, m := range planOf(c).moves {
			if m.master == master {
				return m.to.Zone
			}
		}
	}
	return master.MAPI.Zone
}

// newestOfEachIndex takes masters in index order. During a replacement, two share an index.
func newestOfEachIndex(masters []*cluster.Master) []*cluster.Master {
	created := func(m *cluster.Master) string { return m.MAPI.Object.Root.Get("metadata.creationTimestamp").Text() }
	slices.SortStableFunc(masters, func(a, b *cluster.Master) int {
		return cmp.Or(a.Index-b.Index, strings.Compare(created(b), created(a)))
	})
	masters = slices.DeleteFunc(masters, func(m *cluster.Master) bool { return m.Index < 0 }) // the operator leaves those out
	return slices.CompactFunc(masters, func(a, b *cluster.Master) bool { return a.Index == b.Index })
}

func isLeaving(c *cluster.Cluster, index int) bool {
	return !slices.ContainsFunc(c.MAPIMasters(), func(m *cluster.Master) bool {
		return m.Index == index && !m.MAPI.Object.Root.Get("metadata.deletionTimestamp").IsSet()
	})
}
