package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// NotesOf returns a note for each line.
func NotesOf(lines ...string) []Note {
	var notes []Note
	for _, line := range lines {
		notes = append(notes, Note{Text: line})
	}
	return notes
}

// UncheckedNotes returns notes on all that a pass does not cover: what was skipped, had no schema, or was ignored.
func UncheckedNotes(result *checker.Result, verbose bool) []Note {
	return slices.Concat(skipNotes(result), schemaNotes(result.WithoutSchema), IgnoreNotes(result), fileNotes(result.IgnoredFiles, verbose))
}

// skipNotes returns a note for each reason for which rules were skipped, and for each skipped series.
func skipNotes(result *checker.Result) []Note {
	var reasons []string
	rules := map[string][]string{}
	for _, tally := range result.Rules {
		for _, skip := range tally.Skips {
			reason := string(skip.Reason)
			reasons = AppendNew(reasons, reason)
			rules[reason] = append(rules[reason], tally.ID)
		}
	}
	var notes []Note
	for _, reason := range reasons {
		notes = append(notes, Note{Label: "skipped:", Text: Abridge(rules[reason], ", ", MaxListed) + ": " + reason})
	}
	for _, skipped := range result.SkippedSeries {
		notes = append(notes, Note{Label: "skipped:", Text: skipped.Series + ": " + skipped.Reason})
	}
	return notes
}

func schemaNotes(countByKind map[string]int) []Note {
	total := 0
	for _, count := range countByKind {
		total += count
	}
	if total == 0 {
		return nil
	}
	kinds := slices.Sorted(maps.Keys(countByKind))
	text := fmt.Sprintf("no schema: %s (%s) not validated; --schemas adds CRDs", Plural(total, "object"), Abridge(kinds, ", ", MaxListed))
	return []Note{{Text: text, Minor: true}}
}

// IgnoreNotes returns notes on the findings that the config file ignores, and on its ignore entries that matched nothing.
func IgnoreNotes(result *checker.Result) []Note {
	var notes []Note
	for _, alike := range GroupBy(result.Ignored, ruleAndReason) {
		var subjects []string
		for _, finding := range alike {
			subjects = append(subjects, finding.Subject)
		}
		text := fmt.Sprintf("ignored: %s of %s on %s: %s",
			Plural(len(alike), "finding"), alike[0].Rule, Abridge(distinct(subjects), ", ", MaxRelated), alike[0].Reason)
		notes = append(notes, Note{Text: text, Minor: true})
	}
	for _, entry := range result.UnusedIgnores {
		text := fmt.Sprintf("%s: this ignore entry for %s matched nothing", entry.Place(), entry.Rule)
		notes = append(notes, Note{Label: "unused:", Text: text})
	}
	return notes
}

func ruleAndReason(finding lint.IgnoredFinding) [2]string {
	return [2]string{finding.Rule, finding.Reason}
}

// fileNotes returns notes on the files that a search found and did not use. Those that were excluded share one, unless verbose is set.
func fileNotes(all []manifest.Problem, verbose bool) []Note {
	var files []manifest.Problem
	for _, file := range all {
		if verbose || file.Kind != manifest.ProblemExcluded {
			files = append(files, file)
		}
	}
	shown := files
	if !verbose {
		shown = FirstN(files, MaxListed)
	}
	var notes []Note
	if excluded := len(all) - len(files); excluded > 0 {
		notes = append(notes, Note{Text: "excluded: " + Plural(excluded, "path") + "; --verbose lists them", Minor: true})
	}
	for _, file := range shown {
		notes = append(notes, Note{Text: "ignored: " + describeProblem(file), Minor: true})
	}
	if omitted := len(files) - len(shown); omitted > 0 {
		notes = append(notes, Note{Text: "ignored: " + Plural(omitted, "more file") + "; --verbose lists them all", Minor: true})
	}
	return notes
}
