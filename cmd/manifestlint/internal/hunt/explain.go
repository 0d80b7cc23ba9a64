package hunt

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A field is one setting of the install-config, or an object of them, as "openshift-install explain" describes it.
type field struct {
	name string
	// kind is "string", "integer", "boolean" or "object", or empty for one that takes a number or a string.
	kind, format       string
	isList, isRequired bool
	// choices are an enumeration's values, less the empty one, which means the same as none.
	choices []Value
	// fields is empty for a map.
	fields []*field
}

var fieldTitle = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^    (\w[\w-]*) <(\[\])?(\w*)>( -required-)?$`)
})

// parseExplain reads the fields of one object. A description's later lines can have any indent, so a
// title counts only after an empty line, and a label only before the description.
func parseExplain(text string) ([]*field, error) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !strings.Contains(text, "RESOURCE: <") {
		return nil, errors.New("it printed no description of a resource")
	}
	_, list, _ := strings.Cut(text, "\nFIELDS:\n")
	var fields []*field
	for paragraph := range strings.SplitSeq(list, "\n\n") {
		lines := strings.Split(strings.TrimLeft(paragraph, "\n"), "\n")
		title := fieldTitle().FindStringSubmatch(lines[0])
		if title == nil || slices.ContainsFunc(fields, func(f *field) bool { return f.name == title[1] }) {
			continue
		}
		f := &field{name: title[1], isList: title[2] != "", kind: title[3], isRequired: title[4] != ""}
		f.readLabels(lines[1:])
		fields = append(fields, f)
	}
	return fields, nil
}

func (f *field) readLabels(lines []string) {
	for _, line := range lines {
		switch label, text, _ := strings.Cut(line, ": "); label {
		case "      Default":
		case "      Format":
			f.format = text
		case "      Valid Values":
			var choices []json.RawMessage
			if json.Unmarshal([]byte("["+text+"]"), &choices) != nil {
				return // a description that happens to start so
			}
			for _, choice := range choices {
				if value := Value(choice); value != `""` && value != omitted && !slices.Contains(f.choices, value) {
					f.choices = append(f.choices, value)
				}
			}
		default:
			return
		}
	}
}
