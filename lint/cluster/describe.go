package cluster

import (
	"fmt"
	"slices"
	"strings"
)

// Platforms describes, in Markdown, what is compared on each platform. It is made from the tables
// that the rules use, and its wording may change.
func Platforms() string {
	var page strings.Builder
	for _, p := range platforms() {
		if p.providerSpec != "" {
			p.describe(&page)
		}
	}
	return page.String()
}

func (p *platform) describe(page *strings.Builder) {
	fmt.Fprintf(page, "\n## %s\n", p.name)
	if p.note != "" {
		fmt.Fprintf(page, "\n%s\n", p.note)
	}
	if p.infraMachine != "" {
		fmt.Fprintf(page, "\n| Setting | %s | %s | install-config |\n|---|---|---|---|\n", p.infraMachine, p.providerSpec)
	}
	placement := []field{{name: "zone", pair: p.zone}, {name: "subnet", pair: p.subnet}}
	if p.configZones != "" {
		placement[0].config = inPool(p.configZones + "[]").choices()
	}
	for _, f := range slices.Concat(placement, p.fields) {
		if f.mapi.isDefined() || f.config.isDefined() {
			fmt.Fprintf(page, "| %s | %s | %s | %s |\n", f.name, f.capi.describe(), f.mapi.describe(), f.config.describe())
		}
	}
	var owned, references, random []string
	for _, field := range p.domain {
		owned = append(owned, field.owns...)
	}
	for _, ref := range p.references {
		references = append(references, ref.from+" "+ref.path)
	}
	for _, field := range p.random {
		random = append(random, strings.Join(strings.Fields(field.kind+" "+field.name+" "+field.path), " "))
	}
	page.WriteString("\n")
	for _, list := range []struct {
		label string
		items []string
	}{
		{"No counterpart", p.unpaired},
		{"Supplied by a failure domain", owned},
		{"Enumerated in Cluster API", enumerated(p.capiShape)},
		{"Enumerated in Machine API", enumerated(p.mapiShape)},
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

func (s source) describe() string {
	if !s.isDefined() {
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

func enumerated(known func() *shape) (paths []string) {
	var walk func(path string, s *shape)
	walk = func(path string, s *shape) {
		if len(s.choices) > 0 {
			paths = append(paths, path[1:])
		}
		if s.item != nil {
			walk(path+"[]", s.item)
		}
		for _, key := range s.keys {
			walk(path+"."+key, s.fields[key])
		}
	}
	if known != nil {
		walk("", known())
	}
	return paths
}
