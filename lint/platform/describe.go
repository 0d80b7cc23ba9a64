package platform

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint/selector"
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
	rows := append([]Row{t.ZoneRow(), {Name: "subnet", Pair: t.Subnet}}, t.Rows...)
	for i := range rows {
		rows[i].describe(page, "")
	}

	page.WriteString("\n| In no row, because | Cluster API | Machine API |\n|---|---|---|\n")
	for _, exemption := range t.Exempt {
		fmt.Fprintf(page, "| %s | %s | %s |\n", exemption.Why, selector.Code(exemption.CAPI...), selector.Code(exemption.MAPI...))
	}
	page.WriteString("\n")
	t.describeLists(page)
}

// describeLists writes one bullet for each of the table's other lists.
func (t *Table) describeLists(page *strings.Builder) {
	var supplied, defaults, references, names, random, traits []string
	for _, field := range t.Domain {
		supplied = append(supplied, field.Owns...)
	}
	for i := range t.Operator.Defaults {
		defaults = append(defaults, t.Operator.Defaults[i].firstPath())
	}
	for _, reference := range t.References {
		references = append(references, reference.From+" "+reference.Path)
	}
	for i := range t.InstallerNames {
		names = append(names, t.InstallerNames[i].What)
	}
	for _, field := range t.Random {
		object := strings.TrimSpace(field.Kind + " " + field.Name)
		random = append(random, object+" "+field.Path)
	}
	for _, trait := range t.Instance.Traits {
		traits = append(traits, string(trait))
	}
	writeBullet(page, "Supplied by a failure domain", supplied)
	writeBullet(page, "Given a default in the template", defaults)
	writeBullet(page, "References", references)
	writeBullet(page, "Must be one that the installer makes, if its name starts with the infraID", names)
	writeBullet(page, "Masked as random", random)
	writeBullet(page, "Compared with a running machine's labels", traits)
}

func writeBullet(page *strings.Builder, label string, items []string) {
	if len(items) > 0 {
		fmt.Fprintf(page, "- %s: %s\n", label, selector.Code(items...))
	}
}

func (r *Row) describe(page *strings.Builder, indent string) {
	if !r.MAPI.IsDefined() && !r.Config.IsDefined() {
		return
	}
	sentences := []string{indent + r.Name}
	if r.skip != nil {
		sentences = append(sentences, "Not compared "+r.skip.note)
	}
	if r.quirk != nil {
		sentences = append(sentences, "The installer "+r.quirk.Cause)
	}
	if r.allowsMoreMAPI {
		sentences = append(sentences, "Machine API may have more")
	}
	for _, cell := range []string{strings.Join(sentences, ". "), r.CAPI.describe(), r.MAPI.describe(), r.Config.describe()} {
		fmt.Fprintf(page, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	page.WriteString("|\n")
	for i := range r.Details {
		r.Details[i].describe(page, "↳ ")
	}
}

// originPrefixes name the origins that the headings of the manual's columns do not imply.
var originPrefixes = map[origin]string{
	fromOwner:        "the CAPI Machine's ",
	fromInfraCluster: "the infrastructure cluster's ",
	fromPlatform:     "the platform's ",
}

func (s *Source) describe() string {
	if !s.IsDefined() {
		return ""
	}
	var notes []string
	if s.isChoice {
		notes = append(notes, "any one")
	}
	if s.isOptional {
		notes = append(notes, "only if set")
	}
	if s.hasUniqueKeys {
		notes = append(notes, "the first of each key")
	}
	if s.implicit != nil {
		notes = append(notes, "plus "+s.implicit.note)
	}
	if s.unknown != nil {
		notes = append(notes, s.unknown.note)
	}
	return originPrefixes[s.origin] + s.withoutMissingFields().Describe(notes...)
}
