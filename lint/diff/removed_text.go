package diff

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file looks for removals inside a string: a list with commas, or an INI or TOML file such as a cloud provider's config.

// missingInText returns the settings and items that one text has, and another lacks.
func missingInText(before, after *Tree, path fieldpath.Path) []Removal {
	if !strings.ContainsAny(before.text, ",\n") {
		return nil
	}
	oldNames, oldValues := settingsIn(before.text)
	_, newValues := settingsIn(after.text)
	var removals []Removal
	for _, name := range oldNames {
		for _, part := range missingValues(oldValues[name], newValues[name]) {
			tree := &Tree{line: before.line, column: before.column}
			tree.setScalar(manifest.StringType, secret.Plain(part))
			removal := Removal{Field: path.String(), Part: part, Name: lastKey(path), Value: part, tree: tree}
			if name != "" {
				removal.Part = name + " = " + part
				removal.Name = name
			}
			removals = append(removals, removal)
		}
	}
	return removals
}

// settingsIn returns the keys of a text in order, and all the values of each, split at commas.
// It ignores empty and zero values, and sections, whose names may change. A line with no key has the key "".
func settingsIn(text string) (names []string, values map[string][]string) {
	values = map[string][]string{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") || strings.HasPrefix(line, "#") {
			continue
		}
		name, value, isSetting := strings.Cut(line, "=")
		if !isSetting {
			name, value = "", line
		}
		name = strings.TrimSpace(name)
		if _, isKnown := values[name]; !isKnown {
			names = append(names, name)
			values[name] = nil
		}
		for item := range strings.SplitSeq(value, ",") {
			item = strings.Trim(item, ` "'[]`)
			if item != "" && item != "0" && item != "false" {
				values[name] = append(values[name], item)
			}
		}
	}
	return names, values
}

// missingValues returns the values that are gone, unless as many others have taken their place.
func missingValues(before, after []string) []string {
	if len(after) >= len(before) {
		return nil
	}
	remaining := map[string]int{}
	for _, value := range after {
		remaining[value]++
	}
	var missing []string
	for _, value := range before {
		remaining[value]--
		if remaining[value] < 0 {
			missing = append(missing, value)
		}
	}
	return missing
}
