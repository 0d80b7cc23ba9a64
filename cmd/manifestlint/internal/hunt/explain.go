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
	kind       string
	format     string
	isList     bool
	isRequired bool
	// choices are an enumeration's values, without the empty one, which means the same as none.
	choices []Value
	// byDefault is the value that the field has if it is omitted. It is empty if the schema does not say.
	byDefault Value
	// fields are those of an object. A map has none.
	fields []*field
}

// isEnumerated reports whether the schema lists every value of the field.
func (f *field) isEnumerated() bool {
	return f.choices != nil || f.kind == "boolean"
}

func hasField(fields []*field, name string) bool {
	for _, f := range fields {
		if f.name == name {
			return true
		}
	}
	return false
}

// fieldTitle matches a line such as "    disks <[]object> -required-".
var fieldTitle = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^    (\w[\w-]*) <(\[\])?(\w*)>( -required-)?$`)
})

// parseExplain reads the fields of one object. A description's later lines can have any indent, so a
// title counts only after an empty line, and a label only before the description.
func parseExplain(text string) ([]*field, error) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !strings.Contains(text, "RESOURCE: <") {
		return nil, errors.New("the output has no RESOURCE section, so the settings cannot be read from it")
	}
	_, list, _ := strings.Cut(text, "\nFIELDS:\n")
	var fields []*field
	for paragraph := range strings.SplitSeq(list, "\n\n") {
		lines := strings.Split(strings.TrimLeft(paragraph, "\n"), "\n")
		title := fieldTitle().FindStringSubmatch(lines[0])
		if title == nil || hasField(fields, title[1]) {
			continue
		}
		f := &field{name: title[1], isList: title[2] != "", kind: title[3], isRequired: title[4] != ""}
		f.readLabels(lines[1:])
		fields = append(fields, f)
	}
	return fields, nil
}

// readLabels reads the lines such as "Format: ip" that come between a field's title and its description.
func (f *field) readLabels(lines []string) {
	for _, line := range lines {
		label, text, _ := strings.Cut(line, ": ")
		switch label {
		case "      Default":
			f.byDefault = Value(text)
		case "      Format":
			f.format = text
		case "      Valid Values":
			if err := f.addChoices(text); err != nil {
				return // it is a description that happens to start like the label
			}
		default:
			return
		}
	}
}

// addChoices reads JSON values that are separated by commas.
func (f *field) addChoices(text string) error {
	var choices []json.RawMessage
	if err := json.Unmarshal([]byte("["+text+"]"), &choices); err != nil {
		return err
	}
	for _, choice := range choices {
		value := Value(choice)
		isEmpty := value == `""` || value == omitted
		if !isEmpty && !slices.Contains(f.choices, value) {
			f.choices = append(f.choices, value)
		}
	}
	return nil
}
