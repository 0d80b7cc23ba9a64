package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// groupBy keeps the order in which the keys first appear.
func groupBy[T any](items []T, keyOf func(T) string) (groups [][]T) {
	indexOf := map[string]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, seen := indexOf[key]; !seen {
			indexOf[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[indexOf[key]] = append(groups[indexOf[key]], item)
	}
	return groups
}

func appendNew(list []string, text string) []string {
	if slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}

func shortNames(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.Base(path)
	}
	return abridge(names, " ", 20)
}

func abridge(items []string, separator string, most int) string {
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
