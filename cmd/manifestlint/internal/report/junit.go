package report

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`

	prefix string
}

type junitCase struct {
	Name      string       `xml:"name,attr"`
	Classname string       `xml:"classname,attr"`
	Failure   *junitDetail `xml:"failure"`
	Skipped   *junitDetail `xml:"skipped"`
	Output    string       `xml:"system-out,omitempty"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// A scope is what one set of cases covers: a config of repeat, or everything that check was given.
// check's series are named by paths, which must not reach a case's name.
type scope struct {
	label   string
	series  []*checker.Series // nil stands for the loose input
	tallies []checker.Tally
}

func (r *Report) scopes() []scope {
	var scopes []scope
	for _, series := range r.Result.Series {
		if series.Run != nil {
			scopes = append(scopes, scope{series.ID + ": ", []*checker.Series{series}, series.Rules})
		}
	}
	if scopes == nil {
		return []scope{{"", append(slices.Clone(r.Result.Series), nil), r.Result.Rules}}
	}
	return scopes
}

// JUnit has one case for each rule and label, over all rounds: Spyglass would show a name that
// both fails and passes as a harmless flake.
func (r *Report) JUnit() []byte {
	suite := r.newSuite()
	others := slices.Clone(r.Result.Errors)
	for _, s := range r.scopes() {
		if s.label != "" {
			isOwn := func(p manifest.Problem) bool {
				return p.Series == s.series[0].ID && (p.Kind == manifest.ProblemInstaller || p.Kind == manifest.ProblemTimeout)
			}
			c := r.problemCase(slices.DeleteFunc(slices.Clone(others), func(p manifest.Problem) bool { return !isOwn(p) }))
			if c.Failure == nil && len(s.series[0].Generations) == 0 {
				c.Skipped = &junitDetail{Message: Printable(cmp.Or(s.series[0].SkipReason, "no round finished"))}
			}
			c.Output, others = r.introduction(s.series[0]), slices.DeleteFunc(others, isOwn)
			suite.add(s.label+"the installer generates manifests", c)
		}
		blocks := map[string][]*block{}
		for _, series := range s.series {
			for _, b := range r.blocks(series) {
				blocks[b.rule.ID] = append(blocks[b.rule.ID], b)
			}
		}
		for _, tally := range s.tallies {
			suite.add(s.label+tally.ID, r.ruleCase(tally, blocks[tally.ID]))
		}
	}
	suite.add("everything could be checked", r.closingCase(others))
	return suite.encode()
}

func (r *Report) newSuite() *junitSuite {
	return &junitSuite{Name: Printable(r.JUnitSuite), prefix: r.JUnitPrefix}
}

func (s *junitSuite) add(name string, c junitCase) {
	c.Name, c.Classname = Printable(strings.TrimSpace(s.prefix+" "+name)), s.Name
	s.Tests++
	if c.Failure != nil {
		s.Failures++
	} else if c.Skipped != nil {
		s.Skipped++
	}
	s.Cases = append(s.Cases, c)
}

func (s *junitSuite) encode() []byte {
	text, err := xml.MarshalIndent(junitSuites{Suite: *s}, "", "  ")
	if err != nil {
		panic(err) // these types always encode
	}
	return slices.Concat([]byte(xml.Header), text, []byte("\n"))
}

func (r *Report) introduction(series *checker.Series) string {
	var p textPage
	p.introduce(r, series)
	return p.String()
}

func (r *Report) ruleCase(tally checker.Tally, blocks []*block) junitCase {
	var p textPage
	var c junitCase
	for _, b := range blocks {
		if b.series != nil {
			p.gap()
			p.introduce(r, b.series)
		}
		p.block(b)
		if c.Failure == nil && r.showsAsFailure(b.severity) {
			c.Failure = &junitDetail{Message: Printable(b.rule.Summary + b.frequency())}
		}
	}
	for _, skip := range tally.Skips {
		p.line(0, plain("skipped: %s", skip.Reason))
	}
	if c.Failure != nil {
		c.Failure.Text = p.String() + r.reproduction()
	} else {
		c.Skipped, c.Output = whySkipped(tally), p.String()
	}
	return c
}

// showsAsFailure holds for any error, so that with --fail-on never a page still shows what is broken.
func (r *Report) showsAsFailure(severity lint.Severity) bool {
	return severity >= min(r.FailOn, lint.Error)
}

// whySkipped is nil for a rule that was checked in full.
func whySkipped(tally checker.Tally) *junitDetail {
	switch {
	case tally.Skipped > 0:
		return &junitDetail{Message: Printable(string(tally.Skips[0].Reason))}
	case tally.Passed+tally.Failed == 0:
		return &junitDetail{Message: "not applicable"}
	}
	return nil
}

// closingCase is the last case of a suite. It has the errors that no other case has, and names the config file.
func (r *Report) closingCase(problems []manifest.Problem) junitCase {
	c := r.problemCase(problems)
	var p textPage
	p.settings(r.Settings)
	c.Output = p.String()
	return c
}

func (r *Report) problemCase(problems []manifest.Problem) junitCase {
	if len(problems) == 0 {
		return junitCase{}
	}
	return junitCase{Failure: &junitDetail{Message: Printable(problems[0].Message), Text: string(Problems(problems)) + r.reproduction()}}
}

func (r *Report) reproduction() string { return "\nTo reproduce: " + Printable(r.Command) + "\n" }
