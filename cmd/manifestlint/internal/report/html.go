package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Spyglass finds the file by the pattern *-summary*.html.
var htmlFormat = Format{FileName: "manifestlint-summary.html", Render: renderHTML}

//go:embed page.html
var pageTemplate string

// An htmlPage is the data of page.html.
type htmlPage struct {
	*Document
	Errors   []string
	Sections []htmlSection
}

type htmlSection struct {
	Section
	Cards []htmlCard
}

type htmlCard struct {
	Card
	// Severity is empty for a card that has none.
	Severity     string
	Items        []htmlItem
	OmittedItems int
}

type htmlItem struct {
	Sentence string
	Details  []htmlDetail
	Bars     []htmlBar
}

// An htmlDetail is a line under an item's sentence. If it is a place in a file, Source has that file's line.
type htmlDetail struct {
	Text   string
	Source manifest.SourceLine
}

// An htmlBar shows how many generations have one value of something that varies.
type htmlBar struct {
	Value       string
	Generations string
	Count       int
	Percent     int
}

// renderHTML returns one self-contained page, with no scripts.
func renderHTML(d *Document, _ Options) []byte {
	page := htmlPage{Document: d, Errors: problemLines(d.Problems)}
	for _, section := range d.Page.Sections {
		shown := htmlSection{Section: section}
		for _, card := range section.Cards {
			shown.Cards = append(shown.Cards, newHTMLCard(card, d.Layout))
		}
		page.Sections = append(page.Sections, shown)
	}
	parsed := template.Must(template.New("").Funcs(template.FuncMap{"text": escapeHTML, "missing": describeMissing}).Parse(pageTemplate))
	var out bytes.Buffer
	if err := parsed.Execute(&out, page); err != nil {
		panic(err) // the template is our own
	}
	return out.Bytes()
}

var htmlEscapes = strings.NewReplacer("<", "&lt;<!---->", "&", "&amp;<!---->", ">", "&gt;")

// escapeHTML makes text safe as an element's content, even in Spyglass, which decodes entities once
// before the page is parsed. The empty comment keeps a decoded < or & from starting anything.
// The result is not safe in an attribute, so no attribute holds anything from a manifest.
func escapeHTML(text string) template.HTML {
	return template.HTML(htmlEscapes.Replace(Printable(text)))
}

func newHTMLCard(card Card, layout Layout) htmlCard {
	items := card.Items
	if layout == BySeries {
		items = FirstN(items, MaxOnPage)
	}
	shown := htmlCard{Card: card, OmittedItems: len(card.Items) - len(items)}
	if card.Severity != 0 {
		shown.Severity = card.Severity.String()
	}
	for _, item := range items {
		shown.Items = append(shown.Items, htmlItem{Sentence: item.Sentence + item.Remark, Details: htmlDetails(item), Bars: htmlBars(item)})
	}
	return shown
}

// htmlDetails returns the lines under an item's sentence.
func htmlDetails(item Item) []htmlDetail {
	var details []htmlDetail
	if item.Configs != "" {
		details = append(details, htmlDetail{Text: item.Configs})
	}
	for _, text := range item.Details {
		details = append(details, htmlDetail{Text: text})
	}
	for _, location := range item.Locations {
		details = append(details, htmlDetail{Text: location.Place(), Source: location.Source})
	}
	for _, related := range FirstN(item.Related, MaxListed*item.Subjects) {
		details = append(details, htmlDetail{Text: DescribeRelated(related), Source: related.Source})
	}
	for line := range strings.Lines(item.Snippet) {
		details = append(details, htmlDetail{Text: strings.TrimSuffix(line, "\n")})
	}
	return details
}

func htmlBars(item Item) []htmlBar {
	total := 0
	for _, variant := range item.Variants {
		total += len(variant.Generations)
	}
	var bars []htmlBar
	for _, variant := range FirstN(item.Variants, MaxOnPage) {
		count := len(variant.Generations)
		bars = append(bars, htmlBar{
			Value:       fmt.Sprintf("%.400s", variant.Value),
			Generations: baseNames(variant.Generations),
			Count:       count,
			Percent:     max(1, 100*count/total),
		})
	}
	return bars
}
