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
		if r.MAPI.IsDefined() || r.Config.IsDefined() {
			fmt.Fprintf(page, "| %s | %s | %s | %s |\n", r.Name, r.CAPI.describe(), r.MAPI.describe(), r.Config.describe())
		}
	}
	var owned, references, random []string
	for _, field := range t.Domain {
		owned = append(owned, field.Owns...)
	}
	for _, ref := range t.References {
		references = append(references, ref.From+" "+ref.Path)
	}
	for _, field := range t.Random {
		random = append(random, strings.Join(strings.Fields(field.Kind+" "+field.Name+" "+field.Path), " "))
	}
	page.WriteString("\n")
	for _, list := range []struct {
		label string
		items []string
	}{
		{"No counterpart", t.Unpaired},
		{"Supplied by a failure domain", owned},
		{"References", references},
		{"Masked as random", random},
	} {
		if len(list.items) > 0 {
			fmt.Fprintf(page, "- %s: %s\n", list.label, code(list.items, ", "))
		}
	}
}

func code(items []string, separator string) string {
	return "`" + strings.Join(items, "`"+separator+"`") + "`"
}

func (s Source) describe() string {
	if !s.IsDefined() {
		return ""
	}
	text := code(s.paths, " and ")
	if s.firstOnly {
		text = code(s.paths, ", or else ")
	}
	notes := []string{map[origin]string{fromOwner: "the CAPI Machine's ", fromPlatform: "the platform's "}[s.origin] + text}
	if s.template != "" {
		notes = append(notes, "as `"+strings.ReplaceAll(s.template, "|", `\|`)+"`")
	}
	for _, step := range s.steps {
		notes = append(notes, step.note)
	}
	if s.ordered {
		notes = append(notes, "in order")
	}
	if s.isChoice {
		notes = append(notes, "any one")
	}
	if s.fallback != "" {
		notes = append(notes, "default `"+s.fallback+"`")
	}
	return strings.Join(notes, "; ")
}
