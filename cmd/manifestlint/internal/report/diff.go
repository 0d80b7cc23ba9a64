package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint/diff"
)

// A Diff is a comparison, with what is needed to present it.
type Diff struct {
	Comparison *diff.Comparison
	// BeforePath and AfterPath are the two sides, as the user named them.
	BeforePath  string
	AfterPath   string
	ToolVersion string
	ExitCode    int
}

type diffJSON struct {
	JSONHeader
	*diff.Comparison
}

// JSON returns the comparison for a program. docs/json.md describes it.
func (d Diff) JSON() []byte {
	header := JSONHeader{SchemaVersion: schemaVersion, ToolVersion: d.ToolVersion, ExitCode: d.ExitCode}
	return marshal(diffJSON{JSONHeader: header, Comparison: d.Comparison})
}

// A diffWriter writes a comparison for a terminal, and counts the entries that it writes.
type diffWriter struct {
	terminal
	changed, started, stopped, inconclusive int
}

// Text returns the comparison for a person.
func (d Diff) Text(options Options) []byte {
	c := d.Comparison
	w := &diffWriter{terminal: terminal{Options: options}}
	w.line(0, bold("before: "), plainf("%s, %s", d.BeforePath, Plural(len(c.Before), "generation")))
	w.line(0, bold("after:  "), plainf("%s, %s", d.AfterPath, Plural(len(c.After), "generation")))
	if len(c.Copies) > 0 {
		copies := plainf(" %s: same infraID as another generation, so it is a copy and was not compared", Abridge(c.Copies, ", ", MaxListed))
		w.line(0, highlighted(color.FgYellow, "ignored:"), copies)
	}
	if len(c.Series) == 0 {
		w.differences(c, "")
	}
	for _, label := range c.Series {
		w.series(c, label)
	}
	w.gap()
	hasSingleGeneration := len(c.Before) == 1 || len(c.After) == 1
	if hasSingleGeneration && w.changed > 0 {
		w.line(0, faint("Some values vary by chance from one installer run to the next. To tell those from changes, put several runs on each side."))
	}
	if c.IgnitionOnOneSide {
		w.line(0, highlighted(color.FgYellow, "skipped:"), plain(" only one side has Ignition configs, so their files and units were not compared"))
	}
	for _, field := range c.UnusedIgnores {
		w.line(0, faint(fmt.Sprintf("--ignore %q matched nothing", field)))
	}
	w.problems(c.Errors)
	w.line(0, bold(w.verdict(d)))
	return w.Bytes()
}

func (w *diffWriter) verdict(d Diff) string {
	var verdict string
	switch {
	case d.ExitCode == 0:
		verdict = "nothing changed"
	case len(d.Comparison.Errors) > 0:
		verdict = "could not compare everything"
	default:
		verdict = fmt.Sprintf("%d changed, %d started varying, %d stopped varying", w.changed, w.started, w.stopped)
	}
	if w.inconclusive > 0 {
		verdict += fmt.Sprintf("; %d inconclusive", w.inconclusive)
	}
	if d.Comparison.Ignored > 0 {
		verdict += fmt.Sprintf("; %d ignored", d.Comparison.Ignored)
	}
	return verdict
}

// series writes what differs in one of several pairs of series.
func (w *diffWriter) series(c *diff.Comparison, label string) {
	w.gap()
	w.line(0, bold("series "+label))
	lengthBefore := w.Len()
	w.differences(c, label)
	if w.Len() == lengthBefore {
		w.line(2, faint("nothing differs"))
	}
}

// differences writes each category of change in one pair of series. The label is empty if there is only one pair.
func (w *diffWriter) differences(c *diff.Comparison, label string) {
	const inconclusive = "inconclusive: chance could explain these, so they are not counted as changes"
	w.changed += w.category(highlighted(color.FgYellow, "changed"), changesIn(label, c.Changed))
	w.started += w.category(highlighted(color.FgRed, "started varying"), changesIn(label, c.StartedVarying))
	w.stopped += w.category(highlighted(color.FgGreen, "stopped varying"), changesIn(label, c.StoppedVarying))
	w.inconclusive += w.category(highlighted(color.FgCyan, inconclusive), changesIn(label, c.Inconclusive))
	w.changed += w.ignition(label, c.IgnitionChanges)
	w.noise(changesIn(label, c.Varying))
}

// ignition lists the files and units that changed in one pair of series, and returns their number. It never shows their text.
func (w *diffWriter) ignition(label string, changes []diff.IgnitionChange) int {
	count := 0
	for _, change := range changes {
		if label != "" && !slices.Contains(change.Series, label) {
			continue
		}
		if count == 0 {
			w.gap()
			w.line(0, highlighted(color.FgYellow, "Ignition files and units"))
		}
		count++
		w.line(2, plainf("%-8s", change.Change), bold(change.String()), faint(strings.TrimRight("  "+change.Attributes, " ")))
	}
	return count
}

// changesIn returns the changes of the series with the label, or all of them if it is empty.
func changesIn(label string, changes []diff.Change) []diff.Change {
	var kept []diff.Change
	for _, change := range changes {
		if label == "" || slices.Contains(change.Series, label) {
			kept = append(kept, change)
		}
	}
	return kept
}

// category writes the changes of one category, and returns the number of entries. Fields with the same values share an entry.
// What touches few objects comes first, since a new label on everything is rarely the news.
func (w *diffWriter) category(heading span, changes []diff.Change) int {
	if len(changes) == 0 {
		return 0
	}
	entries := GroupBy(changes, w.entryKey)
	slices.SortStableFunc(entries, func(a, b []diff.Change) int { return countObjects(a) - countObjects(b) })
	w.gap()
	w.line(0, heading)
	for _, alike := range entries {
		for _, change := range alike {
			w.line(2, bold(change.Field), faint("  "+w.whereChanged(change)))
		}
		first := alike[0]
		w.values(color.FgRed, "-", first.Before)
		w.values(color.FgGreen, "+", first.After)
		if first.RoundsToSettle > 0 {
			w.line(4, faint(fmt.Sprintf("%d runs on each side would be enough to tell", first.RoundsToSettle)))
		}
	}
	return len(entries)
}

// entryKey is equal for the changes that share an entry. An object that came or went has its own.
func (w *diffWriter) entryKey(change diff.Change) string {
	if w.whereChanged(change) == "" {
		return change.Field
	}
	return fmt.Sprint(change.Before, change.After)
}

func countObjects(changes []diff.Change) int {
	count := 0
	for _, change := range changes {
		count += len(change.Objects)
	}
	return count
}

// noise lists the fields that vary without having changed. A list whose order alone varies needs --verbose.
func (w *diffWriter) noise(all []diff.Change) {
	var changes []diff.Change
	for _, change := range all {
		if w.Verbose || !change.OrderOnly {
			changes = append(changes, change)
		}
	}
	if len(changes) == 0 {
		return
	}
	heading := "not changed, but varies from run to run on both sides"
	if len(changes[0].Before) == 1 || len(changes[0].After) == 1 {
		heading = "not counted as changed, since it varies from run to run on the side that has several"
	}
	w.gap()
	w.line(0, bold(heading))
	for _, change := range changes {
		w.line(2, plain(change.Field), faint("  "+w.whereChanged(change)))
	}
}

// whereChanged names the objects that have a change. It is empty if the change is that an object came or went.
func (w *diffWriter) whereChanged(change diff.Change) string {
	var labels []string
	for _, object := range change.Objects {
		if object.Label != change.Field {
			labels = append(labels, object.Label)
		}
	}
	if len(labels) == 0 {
		return ""
	}
	limit := 2
	if !strings.HasPrefix(change.Field, ".") {
		limit = MaxListed // a summary has no path, so only its objects say where it is
	}
	shown := w.shown(len(labels), limit)
	text := "in "
	if change.OrderOnly {
		text = "order only, in "
	}
	if shown < len(labels) {
		text += fmt.Sprintf("%d objects: ", len(labels))
	}
	return text + Abridge(labels, ", ", shown)
}

// values writes the values of one side of a change, with the number of generations if there are several values.
func (w *diffWriter) values(colour color.Attribute, sign string, variants []diff.Variant) {
	const maxValues = 3
	shown := w.shown(len(variants), maxValues)
	for _, variant := range variants[:shown] {
		count := ""
		if len(variants) > 1 {
			count = fmt.Sprintf(" (%d)", len(variant.Generations))
		}
		value := span{text: sign + " " + w.value(variant.Value), style: []color.Attribute{colour}}
		w.line(4, value, faint(count))
	}
	if omitted := len(variants) - shown; omitted > 0 {
		w.line(4, faint(sign+" and "+Plural(omitted, "more value")))
	}
}
