package cpms

import (
	"maps"
	"slices"
)

// A member is one index of the control plane, and the failure domain of the master that has it.
type member struct {
	index  int
	domain string
	// isDeleting is set if every Machine with the index is being deleted.
	isDeleting bool
}

// assign returns the failure domain that each member should be in. It follows the operator's algorithm.
// The listed domains must be distinct, and the members in index order.
func assign(listed []string, members []member, replicas int) []string {
	mastersIn := map[string]int{}
	for _, m := range members {
		mastersIn[m.domain]++
	}
	order := occupiedFirst(listed, mastersIn)
	count := max(replicas, len(members))
	slots := fillSlots(order, members, count)
	for _, m := range members {
		if !m.isDeleting {
			claimSlot(slots, m)
		}
	}

	used := order[:min(len(order), count)]
	fairShare := (count + len(used) - 1) / len(used)
	wanted := make([]string, len(members))
	for i, m := range members {
		wanted[i] = m.domain
		slotDomain, isUnclaimed := slots[m.index]
		mustMove := !slices.Contains(used, m.domain) || mastersIn[m.domain] > fairShare
		if isUnclaimed && mustMove {
			wanted[i] = slotDomain
			mastersIn[m.domain]--
			mastersIn[slotDomain]++
		}
	}
	return wanted
}

// occupiedFirst sorts domains by name, with those that hold a master before the others.
func occupiedFirst(domains []string, mastersIn map[string]int) []string {
	var occupied, empty []string
	for _, domain := range slices.Sorted(slices.Values(domains)) {
		if mastersIn[domain] > 0 {
			occupied = append(occupied, domain)
		} else {
			empty = append(empty, domain)
		}
	}
	return append(occupied, empty...)
}

// fillSlots spreads the domains round-robin over count slots, and returns the domain of each by index.
// A member whose index is past the last slot takes over one that no member has.
func fillSlots(domains []string, members []member, count int) map[int]string {
	hasMember := map[int]bool{}
	var pastLastSlot []int
	for _, m := range members {
		hasMember[m.index] = true
		if m.index >= count {
			pastLastSlot = append(pastLastSlot, m.index)
		}
	}
	slots := map[int]string{}
	for position := range count {
		index := position
		if !hasMember[position] && len(pastLastSlot) > 0 {
			index = pastLastSlot[0]
			pastLastSlot = pastLastSlot[1:]
		}
		slots[index] = domains[position%len(domains)]
	}
	return slots
}

// claimSlot swaps a member's slot with the first one that has its domain, if there is one, and then removes its slot.
func claimSlot(slots map[int]string, m member) {
	for _, index := range slices.Sorted(maps.Keys(slots)) {
		if slots[index] == m.domain {
			slots[index] = slots[m.index]
			delete(slots, m.index)
			return
		}
	}
}
