package report

import (
	"fmt"
	"slices"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint/diff"
)

// A Diff is a comparison, with what is needed to present it.
type Diff struct {
	Comparison  *diff.Comparison
	ToolVersion string
	ExitCode    int
}

// JSON is the comparison for a program. docs/diff.md describes it.
func (d Diff) JSON() []byte {
	return marshal(struct {
		envelope
		*diff.Comparison
	}{envelope{SchemaVersion: schemaVersion, ToolVersion: d.ToolVersion, ExitCode: d.ExitCode}, d.Comparison})
}

// Text is the comparison for a person.
func (d Diff) Text(before, after string, colour, verbose bool) []byte {
	c, p := d.Comparison, &textPage{page: page{colour: colour}, verbose: verbose}
	p.line(0, bold("before: "), plain("%s, %s", before, plural(len(c.Before), "generation")))
	p.line(0, bold("after:  "), plain("%s, %s", after, plural(len(c.After), "generation")))
	if len(c.Copies) > 0 {
		p.line(0, tinted(color.FgYellow, "set aside:"), plain(" %s: a copy repeats another generation's infraID, and is not compared", abridge(c.Copies, ", ", mostEntries)))
	}
	var count changeCount
	if len(c.Series) == 0 {
		p.pair(c, "", &count)
	}
	for _, label := range c.Series {
		p.gap()
		p.line(0, bold("series "+label))
		p.pair(c, label, &count)
	}
	p.gap()
	if (len(c.Before) == 1 || len(c.After) == 1) && count.changed > 0 {
		p.line(0, faint("A side of one generation cannot tell a change from chance; compare two series to be sure."))
	}
	for _, field := range c.UnusedIgnores {
		p.line(0, faint(fmt.Sprintf("--ignore %q matched nothing", field)))
	}
	p.problems(c.Errors)
	summary := fmt.Sprintf("%d changed, %d started varying, %d stopped varying", count.changed, count.started, count.stopped)
	if d.ExitCode == 0 {
		summary = "nothing changed"
	} else if len(c.Errors) > 0 {
		summary = "could not compare everything"
	}
	if count.inconclusive > 0 {
		summary += fmt.Sprintf("; %d inconclusive", count.inconclusive)
	}
	if c.Ignored > 0 {
		summary += fmt.Sprintf("; %d ignored", c.Ignored)
	}
	p.line(0, bold(summary))
	return p.Bytes()
}

// A changeCount counts the entries that were printed.
type changeCount struct{ changed, started, stopped, inconclusive int }

// pair prints what differs in one pair of series. The label is empty if there is only one.
func (p *textPage) pair(c *diff.Comparison, label string, count *changeCount) {
	own := func(changes []diff.Change) []diff.Change {
		return slices.DeleteFunc(slices.Clone(changes), func(change diff.Change) bool { return label != "" && !slices.Contains(change.Series, label) })
	}
	written := p.Len()
	count.changed += p.changes(color.FgYellow, "changed", own(c.Changed))
	count.started += p.changes(color.FgRed, "started varying", own(c.StartedVarying))
	count.stopped += p.changes(color.FgGreen, "stopped varying", own(c.StoppedVarying))
	count.inconclusive += p.changes(color.FgCyan, "inconclusive: chance could explain these, so they are not counted as changes", own(c.Inconclusive))
	p.noise(own(c.Varying))
	if label != "" && p.Len() == written {
		p.line(2, faint("nothing differs"))
	}
}

func (p *textPage) noise(changes []diff.Change) {
	if len(changes) == 0 {
		return
	}
	heading := "varies on both sides, which is no change"
	if len(changes[0].Before) == 1 || len(changes[0].After) == 1 {
		heading = "varies on the side with several generations, and so is not counted as a change"
	}
	p.gap()
	p.line(0, bold(heading))
	for _, change := range changes {
		p.line(2, span{text: change.Field}, faint("  "+p.whereChanged(change)))
	}
}

// changes lists one category, and counts its entries. Fields with the same values share an entry,
// and what touches few objects comes first, since a new label on everything is rarely the news.
func (p *textPage) changes(tint color.Attribute, heading string, changes []diff.Change) int {
	groups := groupBy(changes, func(change diff.Change) string { return fmt.Sprint(change.Before, change.After) })
	reach := func(group []diff.Change) (objects int) {
		for _, change := range group {
			objects += len(change.Objects)
		}
		return objects
	}
	slices.SortStableFunc(groups, func(a, b []diff.Change) int { return reach(a) - reach(b) })
	if len(groups) > 0 {
		p.gap()
		p.line(0, tinted(tint, heading))
	}
	for _, group := range groups {
		for _, change := range group {
			p.line(2, bold(change.Field), faint("  "+p.whereChanged(change)))
		}
		p.side(color.FgRed, "-", group[0].Before)
		p.side(color.FgGreen, "+", group[0].After)
		if rounds := group[0].RoundsToSettle; rounds > 0 {
			p.line(4, faint(fmt.Sprintf("%d rounds on each side would settle it", rounds)))
		}
	}
	return len(groups)
}

func (p *textPage) whereChanged(change diff.Change) string {
	var labels []string
	for _, object := range change.Objects {
		if object.Label != change.Field {
			labels = append(labels, object.Label)
		}
	}
	text, most := "", 2
	if change.OrderOnly {
		text = "order only, "
	}
	// A fact has no path, so its objects are all that says where it is.
	if p.verbose {
		most = len(labels)
	} else if change.Field[0] != '.' {
		most = mostEntries
	}
	switch {
	case len(labels) == 0:
		return ""
	case len(labels) > most:
		return fmt.Sprintf("%sin %d objects: %s", text, len(labels), abridge(labels, ", ", most))
	}
	return text + "in " + abridge(labels, ", ", most)
}

func (p *textPage) side(tint color.Attribute, sign string, variants []diff.Variant) {
	const mostValues = 3
	for i, variant := range variants {
		if i == mostValues && !p.verbose {
			p.line(4, faint(fmt.Sprintf("%s and %s", sign, plural(len(variants)-i, "more value"))))
			return
		}
		count := ""
		if len(variants) > 1 {
			count = fmt.Sprintf(" (%d)", len(variant.Generations))
		}
		p.line(4, span{sign + " " + p.brief(variant.Value), []color.Attribute{tint}}, faint(count))
	}
}
