package rehearse

import (
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/stats"
)

// A comparison is what both installers made of one install-config.
type comparison struct {
	label         string
	base, current *side
	// hasErrors is set if some round could not be run or read, which more rounds would not fix.
	hasErrors bool
}

// A side is what one installer made of one install-config.
type side struct {
	series       *checker.Series
	failedRounds int
	// isIgnition is set if the side has only the rounds that went on to create Ignition configs, and only their further findings.
	isIgnition bool
	// firstFindings has one finding for each key, in the order of the result.
	firstFindings []keyedFinding
	seen          map[lint.Key]bool
	// roundsWith has the names of the rounds that have a key or a family, at the key's severity or a higher one.
	roundsWith map[lint.Key]map[string]bool
}

type keyedFinding struct {
	key     lint.Key
	finding lint.Finding
}

// pairResults returns a comparison for each series of the base. It pairs the series by their labels.
func pairResults(base, current *checker.Result) []*comparison {
	baseSides := sidesOf(base, "")
	currentSides := sidesOf(current, "")

	hasErrors := map[string]bool{}
	for _, problem := range base.Errors {
		if problem.Kind != manifest.ProblemRequire {
			hasErrors[problem.Series] = true
		}
	}
	for _, problem := range current.Errors {
		if isUnreadableOutput(problem, current) && !hasErrors[problem.Series] {
			currentSides[problem.Series].add(unreadableFinding(problem), "")
		} else if problem.Kind != manifest.ProblemRequire {
			hasErrors[problem.Series] = true
		}
	}

	var comparisons []*comparison
	for _, series := range base.Series {
		comparisons = append(comparisons, &comparison{
			label:     series.ID,
			base:      baseSides[series.ID],
			current:   currentSides[series.ID],
			hasErrors: hasErrors[series.ID],
		})
	}
	return comparisons
}

// isNew reports whether only the new installer accepts the config.
func (c *comparison) isNew() bool {
	return c.base.neverGenerates() && len(c.current.series.Generations) > 0
}

// isSkipped reports whether the config is a built-in one that is too new for both installers.
func (c *comparison) isSkipped() bool {
	return c.base.series.SkipReason != "" && c.current.series.SkipReason != ""
}

// sidesOf sorts one installer's findings by the labels of their series. It takes only those with the given [lint.Finding.Stage].
func sidesOf(result *checker.Result, stage input.Stage) map[string]*side {
	sides := map[string]*side{}
	for _, series := range result.Series {
		sides[series.ID] = &side{
			series:     series,
			isIgnition: stage == input.StageIgnition,
			seen:       map[lint.Key]bool{},
			roundsWith: map[lint.Key]map[string]bool{},
		}
	}
	infraIDs := map[string]string{}
	for _, generation := range result.Generations {
		infraIDs[generation.Path] = generation.InfraID
	}
	for _, finding := range result.Findings {
		if finding.Stage == stage {
			sides[finding.Series].add(finding, infraIDs[finding.Generation])
		}
	}
	return sides
}

// add records a finding in each round that it applies to.
func (s *side) add(finding lint.Finding, infraID string) {
	key := keyOf(finding, infraID)
	isAboutConfig := finding.Generation == "" && len(s.series.Generations) > 0
	switch {
	case checker.IsAboutFailure(finding.Rule):
		// A round with unreadable output is already counted among the generations.
		if finding.Subject != repeat.SubjectUnreadable {
			s.failedRounds++
		}
		s.markRound(key, finding.Generation)
	case len(finding.Variants) > 0:
		s.markVariation(key, finding)
		key = keyAt(key, finding.Location)
	case isAboutConfig && s.isIgnition:
		for _, run := range s.series.IgnitionRuns {
			s.markRound(key, run.Round)
		}
	case isAboutConfig:
		for _, round := range s.series.Generations {
			s.markRound(key, round)
		}
	default:
		s.markRound(key, finding.Generation)
	}

	if !s.seen[key] {
		s.seen[key] = true
		s.firstFindings = append(s.firstFindings, keyedFinding{key: key, finding: finding})
	}
}

// markVariation marks the rounds that lack the commonest value. It marks every location that varies with it,
// because the two sides may list those in different orders.
func (s *side) markVariation(key lint.Key, finding lint.Finding) {
	for _, variant := range finding.Variants[1:] {
		for _, round := range variant.Generations {
			s.markRound(keyAt(key, finding.Location), round)
			for _, related := range finding.Related {
				s.markRound(keyAt(key, related.Location), round)
			}
		}
	}
}

// markRound records that a round has a key and its family, at the key's severity and at every lower one.
func (s *side) markRound(key lint.Key, round string) {
	lowest := min(key.Severity, lint.Info)
	for _, marked := range []lint.Key{key, familyOf(key)} {
		for severity := lowest; severity <= key.Severity; severity++ {
			marked.Severity = severity
			if s.roundsWith[marked] == nil {
				s.roundsWith[marked] = map[string]bool{}
			}
			s.roundsWith[marked][round] = true
		}
	}
}

// has reports whether any round has a key or a family.
func (s *side) has(key lint.Key) bool {
	return len(s.roundsWith[key]) > 0
}

// isInEveryRound reports whether every round that could have a key or a family has it.
func (s *side) isInEveryRound(key lint.Key) bool {
	count := s.count(key)
	return count.Hits > 0 && count.Hits == count.Samples
}

// count returns how many rounds have a key or a family, and how many could have had it.
func (s *side) count(key lint.Key) stats.Count {
	count := stats.Count{Hits: len(s.roundsWith[key]), Samples: len(s.series.Generations)}
	if s.isIgnition {
		count.Samples = len(s.series.IgnitionRuns)
	} else if checker.IsAboutFailure(key.Rule) {
		count.Samples = s.finishedRounds()
	}
	return count
}

func (s *side) finishedRounds() int {
	return len(s.series.Generations) + s.failedRounds
}

// neverGenerates reports whether every round failed. It is false for a side that has had no round yet.
func (s *side) neverGenerates() bool {
	return len(s.series.Generations) == 0 && s.failedRounds > 0
}

// hasChecked reports whether a rule passed or failed in some round.
func (s *side) hasChecked(rule string) bool { return checker.WasChecked(s.series.Rules, rule) }
