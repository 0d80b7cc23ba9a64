package platform

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const introduction = `# What is compared on each platform

The installer describes each master up to three times: for Cluster API, which creates it; for Machine API, which manages it
afterwards; and in the ControlPlaneMachineSet, which replaces it. The same setting often has a different field name in each
API. Use these tables to find every field that you need to change together.

[field-mismatch](rules/field-mismatch.md) compares the Cluster API and Machine API columns, and
[install-config-drift](rules/install-config-drift.md) compares both with the install-config column.
[cpms-template-drift](rules/cpms-template-drift.md) compares each master's whole provider spec with the ControlPlaneMachineSet.

| Column | Paths start at |
|---|---|
| Cluster API | the spec of the infrastructure machine, such as the AWSMachine, unless the cell names another object |
| Machine API | the provider spec of the Machine, or of the ControlPlaneMachineSet's template |
| install-config | the machine pool's platform section, such as controlPlane.platform.aws, with defaultMachinePlatform as the fallback |

- An omitted field counts as its provider's default, and equivalent forms of a value count as equal, such as 16Gi and 16384Mi.
- The order of a list does not matter, except where the notes say so.
- An ID is not compared with a name, unless the name is of a resource that the installer has not created yet.
- A field of the cluster object, such as the AWSCluster, is compared only if that object is in the input.
- Labels, status and bootstrap data are not compared. A Cluster API Machine's cluster name and infrastructure reference are checked by
  [dangling-reference](rules/dangling-reference.md).
- A field that is not on this page is reported by [unmapped-field](rules/unmapped-field.md). You can add it in the
  [config file](configuration.md#fields).

The platforms None and External have no machines to compare. On a platform that is not listed here, the rules that read a machine's
fields are skipped.
`

// Describe returns the page of the manual that says what is compared on each platform, in Markdown.
func Describe() string {
	var page strings.Builder
	page.WriteString(introduction)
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

	rows := t.describedRows()
	if len(rows) > 0 {
		fmt.Fprintf(page, "\n| Setting | Cluster API (%s) | Machine API | install-config |\n|---|---|---|---|\n", t.InfraMachine)
	}
	for _, r := range rows {
		fmt.Fprintf(page, "| %s | %s | %s | %s |\n", r.title, r.capi, r.mapi, r.config)
	}

	writeList(page, "Notes:", notesOn(rows))
	writeList(page, "Fields that are not compared:", t.describeExemptions())
	writeList(page, "Other checks:", t.describeOtherChecks())
}

// A describedRow is one line of a platform's table in the manual.
type describedRow struct {
	*Row
	title              string
	capi, mapi, config string
}

// describedRows lists the zone, the subnet and the other settings. A list is followed by the settings of its items.
func (t *Table) describedRows() []describedRow {
	rows := append([]Row{t.ZoneRow(), {Name: "subnet", Pair: t.Subnet}}, t.Rows...)
	var described []describedRow
	for i := range rows {
		r := &rows[i]
		if !r.MAPI.IsDefined() && !r.Config.IsDefined() {
			continue
		}
		described = append(described, describedRow{
			Row:    r,
			title:  r.Name,
			capi:   t.cell(&r.CAPI),
			mapi:   t.cell(&r.MAPI),
			config: t.cell(&r.Config),
		})
		for j := range r.Details {
			detail := &r.Details[j]
			described = append(described, describedRow{
				Row:    detail,
				title:  r.Name + ": " + detail.Name,
				capi:   detailCell(&r.CAPI, &detail.CAPI),
				mapi:   detailCell(&r.MAPI, &detail.MAPI),
				config: detailCell(&r.Config, &detail.Config),
			})
		}
	}
	return described
}

// cell lists a source's fields, and names their object if that is not the one that the column implies.
func (t *Table) cell(s *Source) string {
	paths := s.shownPaths()
	switch s.origin {
	case fromOwner:
		return code(paths) + " in the Machine"
	case fromInfraCluster:
		return code(paths) + " in the " + t.InfraCluster
	case fromPlatform:
		return code(below("platform."+t.Key, paths))
	default:
		return code(paths)
	}
}

// detailCell lists the fields of a setting in the items of a list.
func detailCell(list, detail *Source) string {
	paths := detail.shownPaths()
	lists := list.shownPaths()
	switch {
	case len(paths) == 0:
		return ""
	case len(lists) == 1:
		return code(below(lists[0], paths))
	default:
		return code(paths) + " in each item"
	}
}

// shownPaths lists a source's fields as the manual writes them. The setting's name says which items of a list
// are meant, so a path does not. The conditions of a search are shown as the one filter that holds them.
func (s *Source) shownPaths() []string {
	itemChoice := regexp.MustCompile(`\[(\?[^\]]*|1:)\]`)
	var paths []string
	for i, field := range s.selector.Fields {
		if s.hints[i].isMissing {
			continue
		}
		path := itemChoice.ReplaceAllString(field.Path, "[]")
		if s.hints[i].isSearchTerm {
			path = path[:strings.LastIndex(path, ".")]
		}
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// notesOn returns the exceptions that apply to some of the rows.
func notesOn(rows []describedRow) []string {
	var notes, ordered, optional, choices []string
	for _, r := range rows {
		if r.CAPI.selector.Ordered {
			ordered = append(ordered, r.title)
		}
		if r.CAPI.isOptional || r.MAPI.isOptional {
			optional = append(optional, r.title)
		}
		if r.Config.isChoice {
			choices = append(choices, r.title)
		}
		if r.skip != nil {
			notes = append(notes, fmt.Sprintf("**%s** is not compared %s.", r.title, r.skip.note))
		}
		if r.CAPI.unknown != nil {
			notes = append(notes, fmt.Sprintf("**%s** is not compared %s.", r.title, r.CAPI.unknown.note))
		}
		if r.quirk != nil {
			notes = append(notes, fmt.Sprintf("**%s**: the installer %s, so that is not an error.", r.title, r.quirk.Cause))
		}
		if r.allowsMoreMAPI {
			notes = append(notes, fmt.Sprintf("**%s**: Machine API may list more than Cluster API.", r.title))
		}
	}
	notes = appendLabeled(notes, "Order matters for", strings.Join(ordered, ", "))
	notes = appendLabeled(notes, "Not compared if left for the provider to look up", strings.Join(optional, ", "))
	return appendLabeled(notes, "Each machine may use any value in the install-config's list for", strings.Join(choices, ", "))
}

func (t *Table) describeExemptions() []string {
	var items []string
	for _, exemption := range t.Exempt {
		var fields []string
		if len(exemption.CAPI) > 0 {
			fields = append(fields, code(exemption.CAPI)+" in Cluster API")
		}
		if len(exemption.MAPI) > 0 {
			fields = append(fields, code(exemption.MAPI)+" in Machine API")
		}
		items = appendLabeled(items, exemption.Why, strings.Join(fields, "; "))
	}
	return items
}

// describeOtherChecks returns one item for each of the table's other lists.
func (t *Table) describeOtherChecks() []string {
	var supplied, defaults, references, names, random, traits []string
	for _, field := range t.Domain {
		supplied = append(supplied, field.Owns...)
	}
	for i := range t.Operator.Defaults {
		defaults = append(defaults, t.Operator.Defaults[i].firstPath())
	}
	for _, reference := range t.References {
		references = append(references, fmt.Sprintf("`%s` in the %s", reference.Path, reference.From))
	}
	for i := range t.InstallerNames {
		names = append(names, t.InstallerNames[i].What)
	}
	for _, field := range t.Random {
		object := strings.TrimSpace(field.Kind + " " + field.Name)
		random = append(random, fmt.Sprintf("`%s` in the %s", field.Path, object))
	}
	for _, trait := range t.Instance.Traits {
		traits = append(traits, string(trait))
	}

	var items []string
	items = appendLabeled(items, "The ControlPlaneMachineSet's failure domains supply", code(supplied))
	items = appendLabeled(items, "The ControlPlaneMachineSet's template gets a default for", code(defaults))
	items = appendLabeled(items, "These must refer to an object in the manifests", strings.Join(references, ", "))
	items = appendLabeled(items, "If their name starts with the infraID, the installer must create these", strings.Join(names, ", "))
	items = appendLabeled(items, "These are random, so they are ignored when runs are compared", strings.Join(random, ", "))
	return appendLabeled(items, "In a running cluster, these are compared with the machine's labels", strings.Join(traits, ", "))
}

// appendLabeled adds the sentence "Label: text.", unless the text is empty.
func appendLabeled(items []string, label, text string) []string {
	if text == "" {
		return items
	}
	return append(items, label+": "+text+".")
}

// writeList writes a bulleted list under a caption, unless there are no items.
func writeList(page *strings.Builder, caption string, items []string) {
	if len(items) > 0 {
		fmt.Fprintf(page, "\n%s\n\n- %s\n", caption, strings.Join(items, "\n- "))
	}
}

// code formats paths as Markdown code, separated by commas.
func code(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	return "`" + strings.Join(paths, "`, `") + "`"
}
