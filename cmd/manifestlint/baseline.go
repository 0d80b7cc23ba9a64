package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/baseline"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/report"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
)

func baselineFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "baseline", TakesFile: true, Usage: "fail only for problems that are not in `FILE`"},
		&cli.BoolFlag{Name: "update-baseline", Usage: "rewrite the baseline to match this run, or create it", DisableDefaultText: true},
	}
}

// baselineSettings are the flags of baselineFlags.
type baselineSettings struct {
	// path is empty without --baseline. The file is then empty too.
	path         string
	file         *baseline.File
	shouldUpdate bool
}

func readBaseline(c *cli.Context) (baselineSettings, error) {
	b := baselineSettings{path: c.String("baseline"), file: &baseline.File{}, shouldUpdate: c.Bool("update-baseline")}
	if b.path == "" {
		if b.shouldUpdate {
			return b, errors.New("--update-baseline needs the file to write: --baseline FILE")
		}
		return b, nil
	}
	if _, err := os.Stat(b.path); errors.Is(err, fs.ErrNotExist) {
		if b.shouldUpdate {
			return b, nil
		}
		return b, fmt.Errorf("--baseline %s: there is no such file; add --update-baseline to create it", b.path)
	}
	text, err := input.ReadFile(b.path)
	if err == nil {
		b.file, err = baseline.Parse(text)
	}
	if err != nil {
		return b, fmt.Errorf("--baseline %s: %w", b.path, err)
	}
	return b, nil
}

// A comparedRun is a run's result, after the baseline has been applied to it.
type comparedRun struct {
	// result lacks what is known. comparison is nil without --baseline.
	result     *checker.Result
	comparison *baseline.Comparison
	// next is the baseline that matches the run, and err says why --update-baseline could not write it.
	next *baseline.File
	err  error
}

// applyBaseline compares a result with the baseline, and updates that if it was asked to. The hunt is nil for any other command.
func (s *settings) applyBaseline(result *checker.Result, hunt baseline.Hunt) comparedRun {
	run := baseline.Run{Result: result, Lowest: min(s.failOn, lint.Warning), Hunt: hunt}
	comparison := baseline.Compare(s.baseline.file, run)
	compared := comparedRun{result: result, next: comparison.Next}
	if s.baseline.path == "" {
		return compared
	}
	if s.baseline.shouldUpdate {
		hasCheckedNothing := len(result.Generations) == 0 && len(result.Errors) > 0
		if hasCheckedNothing || slices.Contains(result.Errors, checker.Interrupted) {
			compared.err = fmt.Errorf("%s was not updated, because the run was interrupted or checked nothing", s.baseline.path)
		} else {
			updated := baseline.Compare(comparison.Next, run)
			compared.err = writeBaseline(s.baseline.path, compared.next.Text())
			updated.Fixed = comparison.Fixed
			comparison = updated
		}
	}
	compared.comparison = comparison
	compared.result = comparison.WithoutKnown(result)
	return compared
}

// writeBaseline writes through a link, and does not replace it.
func writeBaseline(path string, text []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := report.WriteFile(path, text); err != nil {
		return fmt.Errorf("cannot update the baseline: %w", err)
	}
	return nil
}
