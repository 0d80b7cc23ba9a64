package report

import (
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// TallyCase returns the case of a rule that has no failure to show. It is skipped unless the rule was checked in full.
func TallyCase(name string, tally checker.Tally) Case {
	if tally.Skipped > 0 {
		return Case{Name: name, Status: Skipped, Message: string(tally.Skips[0].Reason)}
	}
	if tally.Passed+tally.Failed == 0 {
		return Case{Name: name, Status: Skipped, Message: "not applicable"}
	}
	return Case{Name: name}
}

// ClosingCase returns the last case of a suite. It fails on the problems that no other case has, and names the config file.
func (s *RunFacts) ClosingCase(name string, problems []manifest.Problem) Case {
	c := s.problemCase(name, problems)
	w := newTextWriter(Options{})
	w.notes(s.Settings.Notes())
	c.Output = w.String()
	return c
}

// problemCase returns a case that fails if there are problems.
func (s *RunFacts) problemCase(name string, problems []manifest.Problem) Case {
	if len(problems) == 0 {
		return Case{Name: name}
	}
	return Case{Name: name, Status: Failed, Message: problems[0].Message, Details: string(Problems(problems)) + s.howToReproduce()}
}

func (s *RunFacts) howToReproduce() string {
	return "\nTo reproduce: " + Printable(s.Command) + "\n"
}
