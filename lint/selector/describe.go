package selector

import (
	"cmp"
	"strconv"
	"strings"
)

// String describes the selector in Markdown, for the manual.
func (s Selector[S]) String() string { return s.Describe() }

// Describe is like String, and adds a table's own notes after the selector's.
func (s Selector[S]) Describe(extraNotes ...string) string {
	var fields []string
	for _, field := range s.Fields {
		fields = append(fields, field.describe())
	}
	separator := ", "
	if s.FirstOnly {
		separator = ", or else "
	}
	text := strings.Join(fields, separator)
	if len(fields) == 0 {
		text = "no such field"
	}

	notes := append(s.notes(), extraNotes...)
	if len(notes) == 0 {
		return text
	}
	return text + " (" + strings.Join(notes, "; ") + ")"
}

// notes describes the filters, the steps and the defaults.
func (s Selector[S]) notes() []string {
	var notes []string
	for _, filter := range s.Filters {
		if filter.Note != "" {
			notes = append(notes, filter.Note)
		}
	}
	if s.Separator != "" {
		notes = append(notes, "split at "+Code(strconv.Quote(s.Separator)))
	}
	for _, step := range s.Steps {
		if step.Note != "" {
			notes = append(notes, step.Note)
		}
	}
	if s.Ordered {
		notes = append(notes, "in order")
	}
	for _, fallback := range s.Defaults {
		if fallback.Note != "" {
			notes = append(notes, "default "+fallback.Note)
		}
	}
	return notes
}

func (f Field[S]) describe() string {
	name := Code(cmp.Or(f.Label, f.Path, "."))
	switch {
	case f.IfPresent != "":
		return Code(f.IfPresent) + " if " + name + " is present"
	case f.NamedBy != nil:
		return name + " named by [" + f.NamedBy.String() + "]"
	case f.Template != "":
		return name + " as " + Code(string(f.Template))
	default:
		return name
	}
}

// Paths lists every path that the selector reads, down to the fields of its templates.
func (s Selector[S]) Paths() []string {
	var paths []string
	for _, field := range s.Fields {
		_, inner := field.Template.Parts()
		if field.NamedBy != nil {
			inner = field.NamedBy.Paths()
		}
		if len(inner) == 0 {
			paths = append(paths, field.Path)
		}
		for _, path := range inner {
			paths = append(paths, field.Path+"."+path)
		}
	}
	return paths
}

// Code formats some texts as Markdown code, separated by commas.
func Code(texts ...string) string {
	if len(texts) == 0 {
		return ""
	}
	return "`" + strings.Join(texts, "`, `") + "`"
}
