package platform

import (
	"fmt"
	"slices"
	"strings"
)

// Describe says, in Markdown, what is compared on each platform.
func Describe() string {
	var page strings.Builder
	for _, t := range All() {
		if t.ProviderSpec != "" {
			t.describe(&page)
		}
	}
	return page.String()
}

func (t *Table) describe(page *strings.Builder) {
	fmt.Fprintf(page, "\n## %s\n", t.Name)
	if t.note != "" {
		fmt.Fprintf(page, "\n%s\n", t.note)
	}
	if t.InfraMachine != "" {
		fmt.Fprintf(page, "\n| Setting | %s | %s | install-config |\n|---|---|---|---|\n", t.InfraMachine, t.ProviderSpec)
	}
	for _, r := range slices.Concat([]Row{t.ZoneRow(), {Name: "subnet", Pair: t.Subnet}}, t.Rows) {
		r.describe(page, "")
	}
	fmt.Fprint(page, "\n| In no row, because | Cluster API | Machine API |\n|---|---|---|\n")
	for _, exemption := range t.Exempt {
		fmt.Fprintf(page, "| %s | %s | %s |\n", exemption.Why, code(exemption.CAPI), code(exemption.MAPI))
	}
	var owned, defaults, references, made, random []string
	for _, field := range t.Domain {
		owned = append(owned, field.Owns...)
	}
	for _, source := range t.Operator.Defaults {
		defaults = append(defaults, source.places[0].path)
	}
	for _, ref := range t.References {
		references = append(references, ref.From+" "+ref.Path)
	}
	for _, name := range t.MadeNames {
		made = append(made, name.What)
	}
	for _, field := range t.Random {
		random = append(random, strings.Join(strings.Fields(field.Kind+" "+field.Name+" "+field.Path), " "))
	}
	var traits []string
	for _, trait := range t.Instance.Traits {
		traits = append(traits, string(trait))
	}
	page.WriteString("\n")
	for _, list := range []struct {
		label string
		items []string
	}{
		{"Supplied by a failure domain", owned},
		{"Given a default in the template", defaults},
		{"References", references},
		{"Must be one that the installer makes, if its name starts with the infraID", made},
		{"Masked as random", random},
		{"Held against a running machine's labels", traits},
	} {
		if len(list.items) > 0 {
			fmt.Fprintf(page, "- %s: %s\n", list.label, code(list.items))
		}
	}
}

func (r *Row) describe(page *strings.Builder, indent string) {
	if !r.MAPI.IsDefined() && !r.Config.IsDefined() {
		return
	}
	notes := []string{indent + r.Name}
	if r.exception != nil {
		notes = append(notes, "Not compared "+r.exception.note)
	}
	if r.usual != nil {
		notes = append(notes, "The installer "+r.usual.Cause)
	}
	if r.allowsMore {
		notes = append(notes, "Machine API may have more")
	}
	cells := []string{strings.Join(notes, ". "), r.CAPI.describe(), r.MAPI.describe(), r.Config.describe()}
	for _, cell := range cells {
		fmt.Fprintf(page, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	page.WriteString("|\n")
	for i := range r.Details {
		r.Details[i].describe(page, "↳ ")
	}
}

func code(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "`" + strings.Join(items, "`, `") + "`"
}

var originNames = map[origin]string{fromOwner: "the CAPI Machine's ", fromInfraCluster: "the infrastructure cluster's ", fromPlatform: "the platform's "}

func (s *Source) describe() string {
	if !s.IsDefined() {
		return ""
	}
	notes := []string{originNames[s.origin] + s.describePlaces()}
	for _, step := range s.steps {
		notes = append(notes, step.note)
	}
	for note, holds := range map[string]bool{"in order": s.ordered, "any one": s.isChoice, "only if set": s.isOptional, "the first of each key": s.firstOfEachKey} {
		if holds {
			notes = append(notes, note)
		}
	}
	slices.Sort(notes[1+len(s.steps):])
	for _, fallback := range s.defaults {
		if fallback.computed != nil {
			notes = append(notes, "default "+fallback.note)
		} else {
			notes = append(notes, "default `"+fallback.text+"`")
		}
	}
	if s.implied != nil {
		notes = append(notes, "plus "+s.implied.note)
	}
	if s.doubt != nil {
		notes = append(notes, s.doubt.note)
	}
	return strings.Join(notes, "; ")
}

func (s *Source) describePlaces() string {
	var texts []string
	for i, at := range s.places {
		text := "`" + at.path + "`"
		switch {
		case at.isAbsent:
			continue
		case at.isTerm && i > 0:
			text = "`" + at.path[strings.LastIndex(at.path, "."):] + "`"
		case at.template != "":
			text += " as `" + at.template + "`"
		case at.name != nil:
			text += " by (" + at.name.describe() + ")"
		case at.meaning != "":
			text += " being there, as `" + at.meaning + "`"
		}
		texts = append(texts, text)
	}
	switch {
	case len(texts) == 0:
		return "cannot be set"
	case s.firstOnly:
		return strings.Join(texts, ", or else ")
	}
	return strings.Join(texts, ", ")
}
