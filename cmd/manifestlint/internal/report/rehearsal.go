package report

import (
	"slices"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/rehearse"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// A rehearsal is the new installer's report, with how that differs from the base's.
type rehearsal struct {
	*Report
	outcome *rehearse.Outcome
}

// OfRehearsal gives each regression its command, which runs from the artifact directory if there is one.
func OfRehearsal(r *Report, outcome *rehearse.Outcome, hasArtifacts bool) Document {
	document := rehearsal{r, outcome}
	for _, e := range outcome.Regressions {
		e.Reproduce = document.commandFor(e.Example.Series, hasArtifacts)
	}
	return document
}

func seriesIn(result *checker.Result, label string) *checker.Series {
	return result.Series[slices.IndexFunc(result.Series, func(s *checker.Series) bool { return s.ID == label })]
}

// regressed lists the configs from which the regressions' examples come.
func (r rehearsal) regressed() (all []*checker.Series) {
	for _, e := range r.outcome.Regressions {
		if series := seriesIn(r.Result, e.Example.Series); !slices.Contains(all, series) {
			all = append(all, series)
		}
	}
	return all
}

func (r rehearsal) Text(colour, verbose bool) []byte { return r.digest(verbose).text(colour) }

func (r rehearsal) Markdown() []byte { return r.digest(false).markdown() }

func (r rehearsal) HTML() []byte {
	content := r.digest(true).html()
	for _, series := range r.regressed() {
		if grid := newGrid(r.generationsOf(series), r.findingsOf(series.ID)); slices.ContainsFunc(grid.Rows, func(row htmlRow) bool { return row.Faulty }) {
			content.Sections = append(content.Sections, htmlSection{Headline: r.headline(series), htmlGrid: grid})
		}
	}
	return content.render()
}

func (r rehearsal) JSON() []byte {
	type base struct {
		Series   []*checker.Series `json:"series"`
		Findings []lint.Finding    `json:"findings"`
	}
	return marshal(struct {
		envelope
		*rehearse.Outcome
		*checker.Result
		Base base `json:"base"`
	}{r.envelope(), r.outcome, r.Result, base{r.outcome.Base.Series, r.outcome.Base.Findings}})
}

// SARIF has one result for each regression, since a reviewer can do nothing about the rest.
func (r rehearsal) SARIF() []byte {
	narrowed, result := *r.Report, *r.Result
	narrowed.Result, result.Findings = &result, nil
	for _, e := range r.outcome.Regressions {
		result.Findings = append(result.Findings, e.Example)
	}
	return narrowed.SARIF()
}

// JUnit has one case for each config and rule, whatever was found.
func (r rehearsal) JUnit() []byte {
	suite := r.newSuite()
	for _, series := range r.Result.Series {
		for _, tally := range series.Rules {
			suite.add(series.ID+": no new "+tally.ID, r.regressionCase(series.ID, tally))
		}
	}
	suite.add("everything could be rehearsed", r.closingCase(r.Result.Errors))
	return suite.encode()
}

func (r rehearsal) regressionCase(label string, tally checker.Tally) junitCase {
	own := slices.DeleteFunc(slices.Clone(r.outcome.Regressions), func(e *rehearse.Entry) bool {
		return e.Rule != tally.ID || !slices.Contains(e.Series, label)
	})
	if len(own) == 0 {
		return junitCase{Skipped: whySkipped(tally)}
	}
	var p page
	p.part(part{cards: entryCards(own, true)})
	if !r.showsAsFailure(own[0].Severity) {
		return junitCase{Output: p.String()}
	}
	return junitCase{Failure: &junitDetail{Message: Printable(own[0].Message), Text: p.String()}}
}
