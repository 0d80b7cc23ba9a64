package main

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint"
)

// The highest code that applies is returned.
const (
	exitOK = iota
	exitFindings
	exitCannotCheck
	exitInstaller
)

// failNever is above every severity.
const failNever = lint.Error + 1

func exitCodeOf(result *lint.Result, failOn lint.Severity) int {
	code := exitCodeOfProblems(result.Errors)
	if slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return f.Severity >= failOn }) {
		code = max(code, exitFindings)
	}
	return code
}

func exitCodeOfProblems(problems []lint.Problem) int {
	code := exitOK
	for _, problem := range problems {
		switch problem.Kind {
		case lint.ProblemInstaller, lint.ProblemTimeout, lint.ProblemInterrupted:
			return exitInstaller
		default:
			code = exitCannotCheck
		}
	}
	return code
}
