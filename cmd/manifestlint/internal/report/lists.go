package report

import "slices"

// GroupBy splits items into groups with equal keys. The groups are in the order in which their keys first appear.
func GroupBy[T any, Key comparable](items []T, keyOf func(T) Key) [][]T {
	var groups [][]T
	indexOf := map[Key]int{}
	for _, item := range items {
		key := keyOf(item)
		index, seen := indexOf[key]
		if !seen {
			index = len(groups)
			indexOf[key] = index
			groups = append(groups, nil)
		}
		groups[index] = append(groups[index], item)
	}
	return groups
}

// AppendNew appends an item to a list, unless the list has it.
func AppendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// distinct returns the items without their repeats, in order. Unlike [AppendNew], it stays fast on a long list.
func distinct[T comparable](items []T) []T {
	var kept []T
	seen := map[T]bool{}
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}

// FirstN returns the first n items, or all if there are fewer.
func FirstN[T any](items []T, n int) []T {
	return items[:min(len(items), n)]
}
