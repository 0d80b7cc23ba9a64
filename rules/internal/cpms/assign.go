package cpms

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A seat is one index of the control plane, and the failure domain of the master that has it.
type seat struct {
	index     int
	domain    string
	isLeaving bool
}

// assign follows the operator's algorithm. Given the distinct failure domains, and the seats in
// index order, it returns the domain that each should be in.
func assign(listed []string, seats []seat, replicas int) []string {
	crowd := map[string]int{}
	for _, s := range seats {
		crowd[s.domain]++
	}
	// Domains that hold a master come first, and are dealt round-robin into slots.
	order := slices.SortedFunc(slices.Values(listed), func(a, b string) int {
		return cmp.Or(min(crowd[b], 1)-min(crowd[a], 1), strings.Compare(a, b))
	})
	count := max(replicas, len(seats))
	slots := deal(order, seats, count)
	used := order[:min(len(order), count)]
	fairShare := (count + len(used) - 1) / len(used)

	// A master takes the first slot of its own domain, and leaves its own slot's domain in that place.
	for _, s := range seats {
		for _, index := range slices.Sorted(maps.Keys(slots)) {
			if !s.isLeaving && slots[index] == s.domain {
				slots[index] = slots[s.index]
				delete(slots, s.index)
				break
			}
		}
	}
	wanted := make([]string, len(seats))
	for i, s := range seats {
		wanted[i] = s.domain
		if slot, isUnmatched := slots[s.index]; isUnmatched && (!slices.Contains(used, s.domain) || crowd[s.domain] > fairShare) {
			wanted[i] = slot
			crowd[s.domain]--
			crowd[slot]++
		}
	}
	return wanted
}

// deal gives the domain of each slot, by index. A master whose index is past the last slot takes over one that no master has.
func deal(order []string, seats []seat, count int) map[int]string {
	beyond := slices.DeleteFunc(slices.Clone(seats), func(s seat) bool { return s.index < count })
	slots := map[int]string{}
	for position := range count {
		index := position
		if len(beyond) > 0 && !slices.ContainsFunc(seats, func(s seat) bool { return s.index == position }) {
			index, beyond = beyond[0].index, beyond[1:]
		}
		slots[index] = order[position%len(order)]
	}
	return slots
}
