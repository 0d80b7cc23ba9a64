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
	Summary:  "the installer's log shows that it could not look up instance offerings, and guessed",
	Why: "Machines may get a type that their zone lacks, and then never start. The zones are also left unfiltered, which " +
		"hides faults in their order: a faulty installer passes zone-mismatch in every such run.",
	Fix: `Allow ec2:DescribeInstanceTypeOfferings on Resource "*", or give each pool a type that its zones offer. Then generate ` +
		"again, in an empty directory.",
	Notes:     "It reads .openshift_install.log, and quotes none of it. A look-up that worked and found no type in all zones is no fault.",
	Auxiliary: true,
	AppliesTo: applies.OnAWS,
	On:        input.Manifests,
	Check:     checkLog,
}

// The log's words, and what they mean.
var fallbackSigns = [][2]string{
	{"failed to find default instance type", "guessed an instance type"},
	{"failed to filter zone list", "kept zones that may lack the type"},
	{"unable to select instanceType on the zone", "guessed a type for an edge zone"},
	{"failed to find preferred instance type", "guessed a type for an edge zone"},
}

func checkLog(p *lint.Pass, g *cluster.Generation) {
	// Other platforms log the same words, for other look-ups.
	if g.Log == nil || g.Clusters[0].Platform != "AWS" {
		return
	}
	p.Checked()
	var places []lint.Related
	var effects []string
	why, number := "the installer could not find out which instance types the zones offer", 0
	for line := range strings.Lines(g.Log.Text) {
		number++
		at := slices.IndexFunc(fallbackSigns, func(sign [2]string) bool { return strings.Contains(line, sign[0]) })
		if at < 0 || at < 2 && strings.Contains(line, "no instance type found for the zone constraint") {
			continue
		}
		if strings.Contains(line, "UnauthorizedOperation") || strings.Contains(line, "AccessDenied") {
			why = "the installer was denied " + offeringsAction
		}
		if effect := fallbackSigns[at][1]; !slices.Contains(effects, effect) {
			position := manifest.Position{File: g.Log.File, Line: number, Column: 1}
			effects = append(effects, effect)
			places = append(places, lint.Related{Location: manifest.Location{Position: position}, Message: effect})
		}
	}
	if len(places) > 0 {
		p.Report(lint.Finding{
			Subject: "installer log", Message: why + ", so it " + strings.Join(effects, ", and "), Location: places[0].Location, Related: places[1:],
		})
	}
}
