// Package implied holds the objects other than machines against the install-config.
package implied

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// NotApplied is the rule config-not-applied.
var NotApplied = lint.Rule{
	ID:       "config-not-applied",
	Severity: lint.Error,
	Summary:  "an object other than a machine contradicts the install-config, or is missing though the config calls for it",
	Why:      "The installer builds the cloud's resources from the install-config, and the cluster follows its manifests.",
	Fix:      "Make the change in the install-config, and generate again.",
	Notes: "docs/cluster.md lists the rows. Where an edit could be deliberate this is a warning, and in what repeat has just " +
		"generated it is an error. An absent object counts only in a generation that has not been cut down. A row that only " +
		"newer releases satisfy goes by the installer's version, or by a development build's update channel.",
	Auxiliary: true,
	On:        input.Manifests,
	Check:     check,
}

const freshFix = "Nobody has edited this output, so the installer wrote it. Report that, with the install-config."

func check(p *lint.Pass, g *cluster.Generation) {
	switch {
	case !g.Kind.IsGeneration() || g.Clusters[0].Config == nil || g.Clusters[0].Config.Root.Key("baseDomain").IsUnknown():
		return
	case len(g.ForeignInfraIDs()) > 0:
		p.Skip(whole.OtherClusterReason)
		return
	}
	j := judge{Pass: p, facts: factsOf(g), isUncut: g.Extent == cluster.Whole}
	for _, rows := range tablesFor(j.Config.Platform().Name()) {
		for i := range rows {
			j.judgeRow(&rows[i])
		}
	}
}

type judge struct {
	*lint.Pass
	*facts
	isUncut bool
	// absent lists the objects that have been reported as missing.
	absent []string
}

func (j *judge) judgeRow(r *row) {
	if r.minor > 0 && !j.generation.Release.IsSince(4, r.minor) || r.mayEdit && j.generation.Kind != input.Round {
		return
	}
	holders := r.in.find(j.facts)
	if holders == nil && r.in.isOptional {
		return
	}
	wanted := r.want.derive(j.facts)
	switch {
	case wanted.mode == notJudged:
	case slices.ContainsFunc(wanted.items, item.isPlaceholder):
		j.Skip("a value of the install-config is a placeholder")
	case holders == nil:
		j.judgeAbsent(r, wanted)
	default:
		for _, h := range holders {
			j.judgeHolder(r, wanted, h)
		}
	}
}

func (j *judge) canMiss(t target) bool { return j.isUncut && !whole.MayHaveLost(j.generation, t.kind) }

func (j *judge) judgeAbsent(r *row, wanted implication) {
	isDefault := len(wanted.items) == 1 && wanted.items[0].text == r.field.fallback
	switch {
	case len(wanted.items) == 0 && wanted.mode != anyValue || isDefault:
		j.Checked()
	case j.canMiss(r.in) && (r.in.isPooled || !slices.Contains(j.absent, r.in.name)):
		j.absent = append(j.absent, r.in.name)
		lack := "there is none"
		if r.in.isPooled {
			lack = fmt.Sprintf("none has %s %s", r.field.name(), wanted.describe())
		}
		j.report(r, lint.Finding{
			Subject:   r.in.name,
			Predicate: fmt.Sprintf("%s, though %s calls for one", lack, wanted.source()),
			Location:  locate(item{node: cmp.Or(wanted.from, j.Config.Platform())}),
		})
	}
}

func (j *judge) judgeHolder(r *row, wanted implication, h holder) {
	var have []item
	for _, root := range h.roots {
		have = append(have, r.field.read(root, j.InfraID)...)
	}
	if slices.ContainsFunc(have, item.isPlaceholder) {
		j.Skip("a value is a placeholder, or is masked")
		return
	}
	missing, extra := wanted.compare(have)
	isLacking := len(missing) > 0 || wanted.mode == anyValue && len(have) == 0
	if !isLacking && (len(extra) == 0 || r.mayAdd && j.generation.Kind != input.Round) {
		j.Checked()
		return
	}
	if isLacking && r.in.isPooled && !j.canMiss(r.in) {
		return
	}
	place := item{node: r.field.place(h.roots[0])}
	if len(extra) > 0 {
		place = extra[0]
	}
	finding := lint.Finding{Subject: h.subject, Predicate: contradiction(r.field.name(), wanted, missing, extra), Location: locate(place)}
	if wanted.from != nil {
		source := item{node: wanted.from}
		if len(missing) > 0 && missing[0].node != nil {
			source = missing[0]
		}
		finding.Related = []lint.Related{{Location: locate(source), Message: wanted.source()}}
	}
	j.report(r, finding)
}

func contradiction(field string, wanted implication, missing, extra []item) string {
	switch {
	case wanted.mode == anyValue:
		return fmt.Sprintf("%s is not set, though %s calls for it", field, wanted.source())
	case len(extra) == 0:
		return fmt.Sprintf("%s lacks %s, which %s calls for", field, quote(missing), wanted.source())
	case len(missing) == 0 && wanted.mode == exactly:
		return fmt.Sprintf("%s has %s, which %s does not call for", field, quote(extra), wanted.source())
	case wanted.mode == someOf:
		missing = wanted.items
	}
	return fmt.Sprintf("%s has %s, but %s calls for %s", field, quote(extra), wanted.source(), quote(missing))
}

func (j *judge) report(r *row, finding lint.Finding) {
	finding.Predicate += "; " + r.effect
	if !r.isFatal && j.generation.Kind != input.Round {
		finding.Severity = lint.Warning
	}
	if j.generation.Kind == input.Round {
		finding.Fix = freshFix
	}
	if r.excuse != nil {
		if isUsual, _ := r.excuse.test(j.facts); isUsual {
			finding.Severity, finding.Fix = lint.Warning, "The installer writes this today. Remove it by hand."
		}
	}
	j.Report(finding)
}

func (i implication) source() string {
	switch {
	case i.setting != "":
		return "the install-config's " + i.setting
	case i.from != nil:
		return "the " + lint.AtNode(i.from).Object.Kind
	}
	return "the installer"
}

func (i implication) describe() string {
	if i.mode == anyValue {
		return "set"
	}
	return quote(i.items)
}

func quote(items []item) string {
	const most = 4
	var quoted []string
	for _, i := range items[:min(len(items), most)] {
		quoted = append(quoted, fmt.Sprintf("%.120q", i.shown()))
	}
	if len(items) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(quoted, ", ")
}

func (i item) shown() string {
	if i.node != nil && i.node.IsSet() && i.node.IsFreeText() {
		return "<not shown>"
	}
	return i.text
}

func locate(i item) manifest.Location {
	location := lint.At(manifest.Value{Text: secret.Plain(i.shown()), Node: i.node})
	if i.line > 0 {
		location.Line, location.Column = i.line, 1
	}
	return location
}
