package main

import (
	"context"
	"fmt"
	"os"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
)

var formatNames = []string{"text", "json"}

// finish writes the reports, which cover whatever was checked, and gives the exit code.
func (s *settings) finish(ctx context.Context, linter *lint.Linter) (int, error) {
	if ctx.Err() != nil {
		linter.Fail(interruption)
	}
	result := linter.Result()
	r := &report.Report{
		Result: result, Rules: s.lint.Rules, ToolVersion: toolVersion(), ExitCode: exitCodeOf(result, s.failOn),
	}
	var text []byte
	switch s.format {
	case "json":
		text = r.JSON()
	default:
		text = r.Text(s.colour, s.verbose)
	}
	if s.format != "text" {
		// Whoever redirects a report still has to see why the run failed.
		fmt.Fprintf(os.Stderr, "%s", report.Problems(result.Errors))
	}
	return r.ExitCode, writeStdout(text)
}

var interruption = lint.Problem{Kind: lint.ProblemInterrupted, Message: "the run was interrupted; this report covers only what was finished"}

func writeStdout(text []byte) error {
	if _, err := os.Stdout.Write(text); err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return nil
}
