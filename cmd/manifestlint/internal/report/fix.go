package report

import (
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/repair"
)

// Patch makes a unified diff safe for a terminal. Tabs and line ends stay, so that it still applies.
func Patch(patch string, colour bool) []byte {
	var out strings.Builder
	for line := range strings.Lines(patch) {
		text := strings.TrimRight(line, "\r\n")
		ending := line[len(text):]
		words := strings.Split(text, "\t")
		for i, word := range words {
			words[i] = Printable(word)
		}
		text = strings.Join(words, "\t")
		if tint, isTinted := map[byte]color.Attribute{'-': color.FgRed, '+': color.FgGreen, '@': color.FgCyan}[line[0]]; isTinted && colour {
			style := color.New(tint)
			style.EnableColor()
			text = style.Sprint(text)
		}
		out.WriteString(text + ending)
	}
	return []byte(out.String())
}

// Fixed is what fix did. The report is of the directory as that leaves it.
type Fixed struct {
	*Report
	*checker.Fix
	IsDryRun bool
}

// IsToBeWritten is false if the edits would bring an error, or could not be checked.
func (f Fixed) IsToBeWritten() bool { return !f.IsDryRun && len(f.NewErrors)+len(f.Result.Errors) == 0 }

// Summary says what was left and why, and what check finds now.
func (f Fixed) Summary(colour bool) []byte {
	p := &textPage{page: page{colour: colour}}
	var series *checker.Series
	if len(f.Result.Series) > 0 {
		series = f.Result.Series[0]
	}
	for _, b := range f.blocks(series) {
		if b.severity > lint.Info {
			p.block(b)
		}
	}
	if len(f.Skipped) > 0 {
		p.gap()
		p.line(0, bold("not carried"))
	}
	for _, alike := range groupBy(f.Skipped, func(left repair.Skipped) string { return left.Message }) {
		var subjects []string
		for _, left := range alike {
			subjects = append(subjects, left.Subject)
		}
		p.line(2, plain("%s: %s", strings.Join(slices.Compact(subjects), ", "), alike[0].Message))
		p.line(4, faint(alike[0].Place()))
	}
	if len(f.NewErrors) > 0 {
		p.gap()
		p.line(0, bold("the patch would bring these errors"))
	}
	for _, found := range f.NewErrors {
		p.line(2, plain("%s: %s", found.Rule, found.Message))
		p.line(4, faint(found.Place()))
	}
	p.gap()
	p.settings(f.Settings)
	p.problems(f.Result.Errors)
	p.gap()
	tint := color.FgRed
	if f.ExitCode == 0 {
		tint = color.FgGreen
	}
	p.line(0, tinted(tint, f.deed()+f.conflicts()+"; "+f.verdict()))
	return p.Bytes()
}

func (f Fixed) conflicts() string {
	if f.HasConflicts {
		return ", and conflicting edits were left alone"
	}
	return ""
}

func (f Fixed) deed() string {
	switch files := plural(len(f.Edits), "file"); {
	case len(f.NewErrors)+len(f.Result.Errors) > 0:
		return "nothing was written"
	case len(f.Edits) == 0:
		return "no file was changed"
	case f.IsDryRun:
		return "a dry run: " + files + " would change"
	default:
		return files + " changed"
	}
}

// A mend is a command that rids a generation of a block's findings, if one layer is the right one.
type mend struct{ Command, Condition string }

func (b *block) mends() (mends []mend) {
	for _, e := range b.entries {
		for _, from := range e.FixFrom {
			one := mend{"manifestlint fix " + ShellWord(e.Generation) + " --from " + string(from), "if " + from.Title() + " is right"}
			if !slices.Contains(mends, one) {
				mends = append(mends, one)
			}
		}
	}
	return mends
}
