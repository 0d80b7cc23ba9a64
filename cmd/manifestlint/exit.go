package main

import (
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// The exit codes. The highest one that applies is returned.
const (
	exitOK = iota
	exitFindings
	exitCannotCheck
	exitInstaller
)

// failNever is the threshold of --fail-on=never. It is above every severity.
const failNever = lint.Error + 1

func exitCodeOf(result *checker.Result, failOn lint.Severity) int {
	code := exitCodeOfProblems(result.Errors)
	for _, finding := range result.Findings {
		if finding.Severity >= failOn {
			return max(code, exitFindings)
		}
	}
	return code
}

func exitCodeOfProblems(problems []manifest.Problem) int {
	code := exitOK
	for _, problem := range problems {
		switch problem.Kind {
		case manifest.ProblemInstaller, manifest.ProblemTimeout, manifest.ProblemInterrupted:
			return exitInstaller
		default:
			code = exitCannotCheck
		}
	}
	return code
}
