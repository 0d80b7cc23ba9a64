package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"strings"
)

//go:embed page.html
var pageTemplate string

// inert makes text safe as an element's content, even in Spyglass, which decodes entities once
// before the page is parsed. The empty comment keeps a decoded < or & from starting anything.
// It is not safe in an attribute, so no attribute holds anything from a manifest.
func inert(text string) template.HTML {
	return template.HTML(strings.NewReplacer("<", "&lt;<!---->", "&", "&amp;<!---->", ">", "&gt;").Replace(Printable(text)))
}

type htmlPage struct {
	Passed           bool
	Verdict, Command string
	Errors, Notes    []string
	// Index is empty for a report of one series.
	Index    []htmlIndexRow
	Sections []htmlSection
	Landings []htmlLanding
}

type htmlIndexRow struct {
	// Section is the number of the config's own.
	Section                          int
	Config, Result, Rounds, Findings string
	Failed                           bool
}

type htmlSection struct {
	Headline string
	Lines    []string
	// Verbatim lines keep their spaces.
	Verbatim []string
	htmlGrid
	Blocks []htmlBlock
}

type htmlBlock struct {
	Severity, Rule, Frequency, Why string
	Fixes                          []string
	Mends                          []mend
	Entries                        []htmlEntry
	EntriesLeft                    int
}

type htmlEntry struct {
	Sentence string
	Places   []string
	Bars     []htmlBar
}

type htmlBar struct {
	Value, Generations string
	Count, Percent     int
}

const mostHTML = 50 // entries of a block, and bars of a chart

// HTML is one self-contained page, with no scripts.
func (r *Report) HTML() []byte {
	content := htmlPage{Passed: r.ExitCode == 0, Verdict: r.verdict(), Command: r.Command}
	var notes textPage
	notes.unjudged(r.Result)
	notes.settings(r.Settings)
	content.Errors, content.Notes = problemLines(r.Result.Errors), notes.lines()
	all := r.Result.Series
	if r.hasManyConfigs() {
		content.Sections = []htmlSection{{Headline: "Findings", Lines: r.sharedProvenance(), Blocks: htmlBlocks(r.blocksOfAll())}}
	}
	if len(all) > 1 && all[0].Run != nil {
		all = nil
		for _, row := range r.configRows() {
			content.Index = append(content.Index, htmlIndexRow{
				Section: len(content.Sections) + len(all), Config: row.series.ID, Result: row.standing.String(), Rounds: row.rounds(),
				Findings: strings.Join(row.rules, ", "), Failed: row.standing >= failed,
			})
			all = append(all, row.series)
		}
	}
	for _, series := range all {
		section := htmlSection{Headline: r.headline(series), Lines: provenance(series.Run), Blocks: htmlBlocks(r.blocks(series))}
		if claim := assurance(series); claim != "" {
			section.Lines = append(section.Lines, claim)
		}
		section.htmlGrid = newGrid(r.generationsOf(series), r.findingsOf(series.ID))
		content.Sections = append(content.Sections, section)
	}
	if blocks := r.blocks(nil); len(blocks) > 0 {
		content.Sections = append(content.Sections, htmlSection{Headline: "loose input", Blocks: htmlBlocks(blocks)})
	}
	return content.render()
}

func (content htmlPage) render() []byte {
	var out bytes.Buffer
	if err := template.Must(template.New("").Funcs(template.FuncMap{"text": inert}).Parse(pageTemplate)).Execute(&out, content); err != nil {
		panic(err) // the template is our own
	}
	return out.Bytes()
}

func (p *page) lines() []string {
	return strings.FieldsFunc(p.String(), func(r rune) bool { return r == '\n' })
}

func htmlBlocks(blocks []*block) []htmlBlock {
	var out []htmlBlock
	for _, b := range blocks {
		shown := htmlBlock{
			Severity: b.severity.String(), Rule: b.rule.ID, Frequency: b.frequency(), Why: b.rule.Why, Fixes: b.fixes(), Mends: b.mends(),
			EntriesLeft: max(0, len(b.entries)-mostHTML),
		}
		for _, e := range b.entries[:len(b.entries)-shown.EntriesLeft] {
			entry := htmlEntry{Sentence: e.sentence() + e.share(b)}
			if where := e.where(); where != "" {
				entry.Places = []string{where}
			}
			own, others := e.places()
			for _, place := range own {
				entry.Places = append(entry.Places, place.Place())
			}
			for _, related := range others[:min(len(others), mostEntries*len(e.subjects))] {
				entry.Places = append(entry.Places, strings.TrimSpace(related.Place()+"  "+related.Message))
			}
			if e.Snippet != "" {
				entry.Places = append(entry.Places, strings.Split(e.Snippet, "\n")...)
			}
			samples := 0
			for _, variant := range e.Variants {
				samples += len(variant.Generations)
			}
			for _, variant := range e.Variants[:min(len(e.Variants), mostHTML)] {
				count := len(variant.Generations)
				entry.Bars = append(entry.Bars, htmlBar{
					fmt.Sprintf("%.400s", variant.Value), shortNames(variant.Generations), count, max(1, 100*count/samples),
				})
			}
			shown.Entries = append(shown.Entries, entry)
		}
		out = append(out, shown)
	}
	return out
}
