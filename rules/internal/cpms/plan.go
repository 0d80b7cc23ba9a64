package cpms

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// maxReplicas is the most that the API allows.
const maxReplicas = 5

// A plan is what the operator would do about failure domains on its first pass.
type plan struct {
	// made is set if there were both failure domains and masters to plan for.
	made bool
	// unknown says why no plan could be made. It is empty if nothing kept it from being made.
	unknown manifest.Reason
	moves   []move
	// unused is a failure domain that holds no master while another holds two, or nil.
	unused *cluster.FailureDomain
}

// A move is the replacement of a master by one in another failure domain.
type move struct {
	master *cluster.Master
	from   manifest.Value
	to     *cluster.FailureDomain
	// isFromListed is set if the master's own failure domain is in the list.
	isFromListed bool
}

// planOf works out the operator's plan for a cluster that has a ControlPlaneMachineSet.
func planOf(c *cluster.Cluster) plan {
	set := c.CPMS
	if set.Unreadable != "" {
		return plan{unknown: set.Unreadable}
	}

	var listed []string
	domains := map[string]*cluster.FailureDomain{}
	for _, domain := range set.Domains {
		if !domain.Key.IsKnown() {
			return plan{unknown: domain.Key.Unknown}
		}
		key := domain.Key.String()
		if !domain.Blank && domains[key] == nil {
			domains[key] = domain
			listed = append(listed, key)
		}
	}
	if len(listed) == 0 {
		return plan{}
	}

	masters := newestOfEachIndex(c.MAPIMasters())
	if len(masters) == 0 {
		if set.Object.IsLive() {
			return plan{unknown: "no master Machines were supplied"}
		}
		return plan{}
	}
	var members []member
	for _, master := range masters {
		key := set.DomainOf(master.MAPI)
		if !key.IsKnown() {
			return plan{unknown: key.Unknown}
		}
		members = append(members, member{index: master.Index, domain: key.String(), isDeleting: isDeleting(c, master.Index)})
	}

	result := plan{made: true}
	replicas, _ := set.Object.Root.Get("spec.replicas").Int()
	for i, wanted := range assign(listed, members, min(replicas, maxReplicas)) {
		current := members[i].domain
		if wanted == current || members[i].isDeleting {
			continue
		}
		result.moves = append(result.moves, move{
			master:       masters[i],
			from:         set.DomainOf(masters[i].MAPI),
			to:           domains[wanted],
			isFromListed: domains[current] != nil,
		})
	}
	if key, found := unusedDomain(listed, members); found {
		result.unused = domains[key]
	}
	return result
}

// unusedDomain returns the first listed domain that holds no member, if another holds two.
func unusedDomain(listed []string, members []member) (key string, found bool) {
	occupied := map[string]bool{}
	for _, m := range members {
		occupied[m.domain] = true
	}
	if len(occupied) == len(members) {
		return "", false
	}
	for _, key := range listed {
		if !occupied[key] {
			return key, true
		}
	}
	return "", false
}

// ZoneOfReplacement returns the zone in which a master would be replaced: its Machine's, unless the operator would move it.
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

// newestOfEachIndex returns one master for each index, since two share one during a replacement. The masters
// must be in index order. Like the operator, it leaves out those whose name ends in no index.
func newestOfEachIndex(masters []*cluster.Master) []*cluster.Master {
	var newest []*cluster.Master
	for _, master := range masters {
		if master.Index < 0 {
			continue
		}
		last := len(newest) - 1
		if last < 0 || newest[last].Index != master.Index {
			newest = append(newest, master)
		} else if creationTime(master) > creationTime(newest[last]) {
			newest[last] = master
		}
	}
	return newest
}

func creationTime(master *cluster.Master) string {
	return master.MAPI.Object.Root.Get("metadata.creationTimestamp").Text()
}

// isDeleting reports whether every Machine with an index is being deleted.
func isDeleting(c *cluster.Cluster, index int) bool {
	for _, master := range c.MAPIMasters() {
		if master.Index == index && !master.MAPI.Object.Root.Get("metadata.deletionTimestamp").IsSet() {
			return false
		}
	}
	return true
}
