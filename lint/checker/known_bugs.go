package checker

import (
	"cmp"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/knownbug"
)

// knownBugs are the installer bugs that could explain the findings of a generation.
type knownBugs struct {
	// ofRelease are all those of its release and platform, and triggered those of them that its install-config can show.
	ofRelease, triggered []*knownbug.Bug
}

func knownBugsOf(g *cluster.Generation) knownBugs {
	if !g.Kind.IsOneCluster() {
		return knownBugs{}
	}
	c := g.Clusters[0]
	if g.Kind == input.Config {
		if c.Config == nil {
			return knownBugs{}
		}
		// The installer has not written anything yet, but may panic in a dry run.
		return knownBugs{ofRelease: knownbug.Candidates(c.Config.PlatformName(), g.Target)}
	}
	ofRelease := knownbug.Candidates(c.Platform, g.Target)
	return knownBugs{ofRelease: ofRelease, triggered: knownbug.TriggeredBy(cmp.Or(c.GivenConfig, c.Config), ofRelease)}
}

// knownBugs returns those of the series' first generation, since all have one installer and one install-config.
func (s *Series) knownBugs() knownBugs {
	if len(s.checked) == 0 {
		return knownBugs{}
	}
	return s.checked[0].knownBugs
}

// markKnownBugs names the bug behind each finding that one of them explains, and puts its workaround in the advice.
// Unless the installer has just written the files, somebody may have caused the same finding with an edit.
func (c *Checker) markKnownBugs(outcomes []lint.Outcome, bugs []*knownbug.Bug, mayBeEdited bool) {
	for i := range outcomes {
		rule := &c.options.Rules[i]
		for j := range outcomes[i].Findings {
			markKnownBug(&outcomes[i].Findings[j], rule, bugs, mayBeEdited)
		}
		for j := range outcomes[i].Ignored {
			markKnownBug(&outcomes[i].Ignored[j].Finding, rule, bugs, mayBeEdited)
		}
	}
}

func markKnownBug(f *lint.Finding, rule *lint.Rule, bugs []*knownbug.Bug, mayBeEdited bool) {
	bug := knownbug.Causing(bugs, f.Rule, f.Field, f.Subject, f.Message)
	if bug == nil {
		return
	}
	f.KnownBug = bug.ID
	f.FixInRound = "This is " + bug.Explanation()
	if mayBeEdited {
		f.Fix = "Unless you edited this, it is " + bug.Explanation() + " If you did: " + cmp.Or(f.Fix, rule.Fix)
	} else {
		f.Fix = f.FixInRound
	}
}
