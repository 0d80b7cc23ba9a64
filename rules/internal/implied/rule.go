// Package implied checks that the objects other than machines have what the install-config implies.
//
// Each platform has a table of rows. A row names a target, some of its fields, and what they are expected to hold:
//
//	withEffect("routes get their host names from this domain",
//		expect(ingress, at("spec.domain"), texts("apps.<domain>")))
//	withEffect("the cluster uses the Proxy",
//		expect(proxy, at("spec.noProxy").Split(","), at("proxy.noProxy").Split(",")).allowsExtraValues())
//
// The targets are in target.go, and the fields are a selector (fields.go and package selector). The expectation is a
// selector for the install-config, or one of those in expectation.go. After adding a row, update the manual (docs/development.md).
// The tests make every row fail without being told of it; if that takes a setting, add it to testdata/settings.yaml.
package implied

import (
	"cmp"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/selector"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// NotApplied is the rule config-not-applied.
var NotApplied = lint.Rule{
	ID:       "config-not-applied",
	Severity: lint.Error,
	Summary: "a manifest other than a machine contradicts the install-config, or a manifest that the install-config requires is " +
		"missing",
	Why: "The installer creates cloud resources from the install-config, but the cluster follows the manifests. If they " +
		"disagree, a setting is lost or only partly applied.",
	Fix: "Make the change in the install-config, and generate the manifests again.",
	FixInRound: "The installer did not apply the install-config correctly, which is an installer bug. Report it with the " +
		"install-config. These objects are generated in pkg/asset/manifests and pkg/asset/machines.",
	Notes: "docs/cluster.md lists the settings that are checked. A difference that could be a deliberate edit is a warning, or " +
		"an error in output that manifestlint has just generated. A missing object is reported only in a complete install " +
		"directory. A setting is checked only in the releases whose installer applies it.",
	Auxiliary: true,
	On:        input.Generations,
	Reads:     reads,
	Check:     check,
}

// reads covers the target of every row.
var reads = []manifest.Filter{
	{Group: configGroup, Kind: manifest.Any},
	{Group: operatorGroup, Kind: manifest.Any},
	{Group: machineConfigGroup, Kind: manifest.Any},
	{Group: "metal3.io", Kind: manifest.Any},
	{Group: "", Kind: "ConfigMap"},
}

func check(p *lint.Pass, g *cluster.Generation) {
	config := g.Clusters[0].Config
	if config == nil || config.Root.Key("baseDomain").IsUnknown() {
		return
	}
	if len(g.ForeignInfraIDs()) > 0 {
		p.Skip(lookup.OtherClusterReason)
		return
	}
	c := newRowChecker(p, g)
	for _, rows := range tablesFor(config.Platform().Name()) {
		for i := range rows {
			c.check(&rows[i])
		}
	}
}

// A rowChecker checks rows in one generation.
type rowChecker struct {
	pass  *lint.Pass
	scope *scope
	// isRound is set if repeat has just generated it, so that nobody can have edited it.
	isRound bool
	// reportedAbsent has the names of the targets that have been reported as missing.
	reportedAbsent map[string]bool
}

func newRowChecker(p *lint.Pass, g *cluster.Generation) *rowChecker {
	return &rowChecker{pass: p, scope: newScope(g), isRound: g.Kind == input.Round, reportedAbsent: map[string]bool{}}
}

func (c *rowChecker) check(r *row) {
	if !c.scope.generation.Target.IsIn(r.releases) {
		return
	}
	if r.isOnlyForRounds && !c.isRound {
		return
	}
	subjects := r.target.find(c.scope)
	if len(subjects) == 0 && r.target.isOptional {
		return
	}
	expected := c.scope.evaluate(r.expected)
	if expected.mode == unchecked {
		return
	}
	if hasPlaceholder(expected.items) {
		c.pass.Skip("a value in the install-config is a placeholder")
		return
	}
	if len(subjects) == 0 {
		c.checkAbsent(r, expected)
	}
	for _, s := range subjects {
		c.checkSubject(r, expected, s)
	}
}

// absenceCounts reports whether an object that is not in the input is really missing, and was not just removed or unreadable.
func (c *rowChecker) absenceCounts(t target) bool {
	g := c.scope.generation
	return g.Extent == cluster.Complete && !lookup.MayHaveLost(g, t.filter.Kind)
}

// checkAbsent checks a row whose target has no object.
func (c *rowChecker) checkAbsent(r *row, expected expectedValues) {
	fallback, _ := r.fields.Default(c.scope)
	expectsNothing := len(expected.items) == 0 && expected.mode != anyValue
	expectsDefault := len(expected.items) == 1 && expected.items[0].String() == fallback
	if expectsNothing || expectsDefault {
		c.pass.Checked()
		return
	}
	// One missing object is reported once, though several rows need it.
	isRepeat := c.reportedAbsent[r.target.name] && !r.target.isPooled
	if isRepeat || !c.absenceCounts(r.target) {
		return
	}
	c.reportedAbsent[r.target.name] = true
	c.report(r, lint.Finding{
		Subject:   r.target.name,
		Predicate: describeAbsence(r, expected),
		Location:  locateNode(cmp.Or(expected.node, c.scope.Config.Platform())),
	})
}

func (c *rowChecker) checkSubject(r *row, expected expectedValues, s subject) {
	var actual []selector.Item
	for _, root := range s.roots {
		actual = append(actual, r.fields.Select(c.scope, root).Items...)
	}
	if hasPlaceholder(actual) {
		c.pass.Skip(manifest.PlaceholderReason)
		return
	}
	missing, extra := expected.compare(actual)
	lacksAnyValue := expected.mode == anyValue && len(actual) == 0
	hasTooFew := len(missing) > 0 || lacksAnyValue
	allowsExtra := r.mayHaveExtra && !c.isRound
	hasTooMany := len(extra) > 0 && !allowsExtra
	if !hasTooFew && !hasTooMany {
		c.pass.Checked()
		return
	}
	// The value may be in another object of the pool, which is not in the input.
	if hasTooFew && r.target.isPooled && !c.absenceCounts(r.target) {
		return
	}

	finding := lint.Finding{
		Subject:   s.name,
		Predicate: describeDifference(r.fields, expected, missing, extra),
		Location:  locateNode(r.fields.Locate(s.roots[0])),
	}
	if len(extra) > 0 {
		finding.Location = locate(extra[0])
	}
	if expected.node != nil {
		related := lint.Related{Location: locateNode(expected.node), Message: expected.causeName()}
		if len(missing) > 0 && missing[0].Node != nil {
			related.Location = locate(missing[0])
		}
		finding.Related = []lint.Related{related}
	}
	c.report(r, finding)
}

// report gives a finding the row's effect, and its severity and advice.
func (c *rowChecker) report(r *row, finding lint.Finding) {
	finding.Predicate += "; " + r.effect
	if !c.isRound && !r.isAlwaysError {
		finding.Severity = lint.Warning
	}
	if r.installerBug != nil {
		if isKnown, _ := r.installerBug.test(c.scope); isKnown {
			finding.Severity = lint.Warning
		}
	}
	c.pass.Report(finding)
}
