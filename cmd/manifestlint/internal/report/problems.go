package report

import (
	"cmp"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Problems returns the part of the text report that says what could not be checked.
func Problems(problems []manifest.Problem) []byte {
	var t terminal
	t.problems(problems)
	return t.Bytes()
}

func problemLines(problems []manifest.Problem) []string {
	var t terminal
	t.problems(problems)
	return t.lines()
}

// problems writes each distinct problem once, though ten rounds may fail alike.
func (t *terminal) problems(problems []manifest.Problem) {
	for _, alike := range GroupBy(problems, withoutRound) {
		problem := alike[0]
		if problem.File == "" {
			var rounds []string
			for _, other := range alike {
				rounds = append(rounds, other.Generation)
			}
			problem.Generation = Abridge(rounds, " ", MaxListed)
		}
		t.line(0, highlighted(color.FgRed, "error:"), plain(" "+describeProblem(problem)))
	}
}

// withoutRound returns a problem in a form that is equal for all the rounds that have it. A problem in a file stays distinct.
func withoutRound(problem manifest.Problem) manifest.Problem {
	if problem.File == "" {
		problem.Series = ""
		problem.Generation = ""
	}
	return problem
}

func describeProblem(problem manifest.Problem) string {
	place := cmp.Or(problem.Place(), problem.Generation)
	if place == "" {
		return problem.Message
	}
	return place + ": " + problem.Message
}
