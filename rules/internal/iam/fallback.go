package iam

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// InstanceTypeFallback is the rule instance-type-fallback.
var InstanceTypeFallback = lint.Rule{
	ID:       "instance-type-fallback",
	Severity: lint.Error,
	Summary:  "the installer could not look up which instance types each zone offers, and guessed",
	Why: "A machine may get an instance type that its zone does not offer, and never start. The installer also skips " +
		"filtering the zones, which hides zone order bugs from zone-mismatch.",
	Fix: "Allow ec2:DescribeInstanceTypeOfferings on Resource \"*\", or set an instance type for each pool that its zones " +
		"offer. Then generate the manifests again in an empty directory.",
	FixInRound: "Allow ec2:DescribeInstanceTypeOfferings on Resource \"*\" for the credentials that the installer uses, or set an " +
		"instance type for each pool in the install-config.",
	Notes: "This rule reads .openshift_install.log, but never quotes it. A lookup that succeeded but found no type that all " +
		"zones offer is not reported.",
	Auxiliary: true,
	AppliesTo: applies.OnAWS,
	On:        input.Generations,
	Check:     checkLog,
}

// A fallback is a message in the installer's log, and what the installer did then.
type fallback struct {
	message, effect string
	// mayBeNoMatch is set if the installer also logs it when the look-up worked, and found no type that all the zones offer.
	mayBeNoMatch bool
}

var fallbacks = []fallback{
	{message: "failed to find default instance type", effect: "guessed an instance type", mayBeNoMatch: true},
	{message: "failed to filter zone list", effect: "kept zones that may not offer the instance type", mayBeNoMatch: true},
	{message: "unable to select instanceType on the zone", effect: "guessed a type for an edge zone"},
	{message: "failed to find preferred instance type", effect: "guessed a type for an edge zone"},
}

// effectOf returns what the installer did after a failed look-up that a line of its log tells of. It returns "" for any other line.
func effectOf(line string) string {
	for _, f := range fallbacks {
		if !strings.Contains(line, f.message) {
			continue
		}
		if f.mayBeNoMatch && strings.Contains(line, "no instance type found for the zone constraint") {
			return ""
		}
		return f.effect
	}
	return ""
}

func checkLog(p *lint.Pass, g *cluster.Generation) {
	// Other platforms log the same words, for other look-ups.
	if g.Log == nil || g.Clusters[0].Platform != "AWS" {
		return
	}
	p.Checked()

	why := "the installer could not look up which instance types the zones offer"
	var effects []string
	var firstLines []lint.Related // one for each effect
	number := 0
	for line := range strings.Lines(g.Log.Text) {
		number++
		effect := effectOf(line)
		if effect == "" {
			continue
		}
		if strings.Contains(line, "UnauthorizedOperation") || strings.Contains(line, "AccessDenied") {
			why = "the installer was denied " + offeringsAction
		}
		if !slices.Contains(effects, effect) {
			position := manifest.Position{File: g.Log.File, Line: number, Column: 1}
			effects = append(effects, effect)
			firstLines = append(firstLines, lint.Related{Location: manifest.Location{Position: position}, Message: effect})
		}
	}
	if len(effects) == 0 {
		return
	}
	p.Report(lint.Finding{
		Subject:  "installer log",
		Message:  why + ", so it " + strings.Join(effects, ", and "),
		Location: firstLines[0].Location,
		Related:  firstLines[1:],
	})
}
