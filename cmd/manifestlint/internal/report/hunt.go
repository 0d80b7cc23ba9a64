package report

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/hunt"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// A huntReport has a series for each platform.
type huntReport struct {
	*Report
	haul *hunt.Haul
}

// OfHunt presents what a hunt found.
func OfHunt(r *Report, haul *hunt.Haul) Document { return huntReport{r, haul} }

const (
	comparedName = "compared-with.yaml"
	bugName      = "bug.txt"
)

func (r huntReport) Text(colour, verbose bool) []byte {
	d := r.digest()
	if verbose {
		d.parts = append(d.parts, settingsPart(r.haul.Settings))
	}
	return d.text(colour)
}

func (r huntReport) Markdown() []byte { return r.digest().markdown() }

func (r huntReport) HTML() []byte {
	content := r.digest().html()
	content.Landings = landingsOf(r.haul.Settings)
	return content.render()
}

func (r huntReport) JSON() []byte {
	return marshal(struct {
		envelope
		// This hides the result's own list.
		Findings []hunt.Finding `json:"findings"`
		*checker.Result
		Unconfirmed []hunt.Finding `json:"unconfirmed"`
		Settings    []hunt.Row     `json:"settings"`
		Runs        int64          `json:"runs"`
	}{r.envelope(), r.haul.Findings, r.Result, r.haul.Unconfirmed, r.haul.Settings, r.haul.Runs})
}

// JUnit has a case for each setting, and one for each platform's plain config.
func (r huntReport) JUnit() []byte {
	suite := r.newSuite()
	left := slices.Clone(r.haul.Findings)
	add := func(name string, isOwn func(hunt.Finding) bool, c junitCase) {
		var p page
		for _, f := range left {
			if isOwn(f) {
				p.part(part{cards: []card{findingCard(f)}})
				if c.Failure == nil && r.showsAsFailure(f.Severity) {
					c = junitCase{Failure: &junitDetail{Message: Printable(f.Message)}}
				}
			}
		}
		if left = slices.DeleteFunc(left, isOwn); c.Failure != nil {
			c.Failure.Text = p.String()
		} else {
			c.Output = p.String()
		}
		suite.add(name, c)
	}
	for _, rows := range bySetting(r.haul.Settings) {
		first, c := rows[0], junitCase{}
		if reason, isUntried := whyUntried(rows); isUntried {
			c.Skipped = &junitDetail{Message: Printable(reason)}
		}
		add(fmt.Sprintf("%s: %s setting %s is applied", first.Platform, scopeOf(first.Place), first.Setting), func(f hunt.Finding) bool {
			return f.Series == first.Platform && f.Setting == first.Setting && scopeOf(f.Place) == scopeOf(first.Place)
		}, c)
	}
	for _, series := range r.Result.Series {
		add(series.ID+": nothing else is found", func(f hunt.Finding) bool { return f.Series == series.ID }, junitCase{})
	}
	suite.add("everything could be hunted", r.closingCase(r.Result.Errors))
	return suite.encode()
}

func (r huntReport) evidence() evidenceFiles {
	files := newEvidence(r.Rerun)
	maps.Copy(files.texts, findingFiles(r.haul))
	script := fmt.Sprintf(scriptStart, Printable(r.Command), "")
	if len(r.Result.Series) > 0 {
		script += "\n# To use another installer, give its path as the argument.\n" + findInstaller("installer", 1, r.Result.Series[0].Run, "openshift-install")
		script += r.Rerun.generateAgain(`[ -n "$installer" ]`, `hunt --installer "$installer"`, nil, nil)
	}
	files.texts[scriptName] = script + "echo 'there is no installer to hunt with' >&2\nexit 2\n"
	return files
}

func findingFiles(haul *hunt.Haul) map[string]string {
	files := map[string]string{}
	for _, f := range haul.Findings {
		var p page
		p.part(part{cards: []card{findingCard(f)}})
		files[filepath.Join(f.Name, bugName)] = p.String()
		files[filepath.Join(f.Name, installConfigName)] = f.Config
		if f.ComparedWith != "" {
			files[filepath.Join(f.Name, comparedName)] = f.ComparedWith
		}
	}
	return files
}

// WriteFindings gives each finding a directory, with its config and its text.
func WriteFindings(dir string, haul *hunt.Haul) error {
	var errs []error
	files := findingFiles(haul)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		errs = append(errs, writeWhole(filepath.Join(dir, path), []byte(files[path])))
	}
	return errors.Join(errs...)
}

func (r huntReport) digest() digest {
	var found, unconfirmed []card
	for _, f := range slices.SortedStableFunc(slices.Values(r.haul.Findings), func(a, b hunt.Finding) int { return int(b.Severity - a.Severity) }) {
		found = append(found, findingCard(f))
	}
	for _, f := range r.haul.Unconfirmed {
		unconfirmed = append(unconfirmed, card{title: f.Rule, remark: " on " + f.Series, items: []item{{sentence: f.Message}}})
	}
	tried, all := countTried(r.haul.Settings)
	ignored := ""
	if len(r.Result.Ignored) > 0 {
		ignored = fmt.Sprintf(", %d ignored", len(r.Result.Ignored))
	}
	return digest{
		Report: r.Report, notes: r.notes(),
		verdict: fmt.Sprintf("%s: %s%s; %d of %s tried, in %s", r.exitWord(), plural(len(found), "finding"), ignored, tried, plural(all, "setting"), plural(int(r.haul.Runs), "installer run")),
		parts: []part{
			{heading: "findings", cards: found}, {heading: "seen once, and not in a second run", cards: unconfirmed},
			summaryPart(r.haul.Settings), untriedPart(r.haul.Settings),
		},
	}
}

// findingCard is fit to paste into a bug.
func findingCard(f hunt.Finding) card {
	where := fmt.Sprintf(" on %s, with %s in %s", f.Series, f.Setting, f.Place)
	if f.Setting == hunt.PlainSetting {
		where = fmt.Sprintf(" on %s, with the plain config", f.Series)
	}
	c := card{severity: f.Severity, title: f.Rule, remark: where}
	say := func(sentence string, details ...string) { c.items = append(c.items, item{sentence, details}) }
	if f.Message != f.Got {
		say(f.Message)
	}
	if len(f.Also) > 0 {
		say("the same goes for " + strings.Join(f.Also, ", "))
	}
	if f.Interrupted {
		say("the run was interrupted before this could be confirmed")
	}
	if f.Intermittent {
		say("this happened only once, so it may take several runs to reproduce")
	}
	say(installConfigName+":", linesOf(f.Config)...)
	if f.ComparedWith != "" {
		say("compared with a config that differs so:", lineChanges(f.Config, f.ComparedWith)...)
	}
	say("command: openshift-install create manifests; or with no account, manifestlint repeat --offline -n 1 -c install-config.yaml --keep out")
	say("expected: " + f.Expected)
	say("got: " + f.Got)
	return c
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// lineChanges gives the lines that go, and those that come.
func lineChanges(from, to string) (changes []string) {
	for _, side := range []struct{ sign, own, other string }{{"- ", from, to}, {"+ ", to, from}} {
		others := linesOf(side.other)
		for _, line := range linesOf(side.own) {
			if at := slices.Index(others, line); at >= 0 {
				others = slices.Delete(others, at, at+1)
			} else {
				changes = append(changes, side.sign+line)
			}
		}
	}
	return changes
}

func (r huntReport) notes() []string {
	var p textPage
	p.ignored(r.Result)
	p.settings(r.Settings)
	notes := p.lines()
	if len(r.Result.Series) > 0 {
		run := r.Result.Series[0].Run
		notes = append(notes, "installer: "+installerOf(run), fmt.Sprintf("offline, with --seed %d; --verbose lists every setting, and where it landed", *run.Seed))
	}
	return notes
}
