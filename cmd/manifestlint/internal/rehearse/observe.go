package rehearse

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A fault is what findings have in common, from round to round and on either side.
type fault struct {
	rule, field, subject string
	severity             lint.Severity
}

var indexOrZone = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+[a-z]?\b|-[a-z]$`) })

// family leaves out which master or zone is struck, since chance may decide that too.
func (f fault) family() fault {
	// A failure's text may hold a request id or the like. A panic is known by its function, which does not vary.
	if f.rule == repeat.FailureRule {
		f.field = ""
		return f
	}
	f.subject = indexOrZone().ReplaceAllString(f.subject, "*")
	return f
}

// A config is what both installers made of one install-config.
type config struct {
	label         string
	base, current *side
	// hasErrors is set if some round could not be run or read, which more rounds would not mend.
	hasErrors bool
}

// A side is what one installer made of it.
type side struct {
	series       *checker.Series
	failedRounds int
	// sightings have the first finding of each fault. struck has the rounds that show a fault or a family, at that severity or a graver one.
	sightings []sighting
	sighted   map[fault]bool
	struck    map[fault]map[string]bool
}

type sighting struct {
	fault   fault
	finding lint.Finding
}

// observe pairs the series by their labels.
func observe(base, current *checker.Result) []*config {
	baseSides := sidesOf(base)
	currentSides := sidesOf(current)
	hasErrors := map[string]bool{}
	for _, problem := range base.Errors {
		if problem.Kind != manifest.ProblemRequire {
			hasErrors[problem.Series] = true
		}
	}
	for _, problem := range current.Errors {
		if finding, ok := unreadableFinding(problem, current); ok && !hasErrors[problem.Series] {
			currentSides[problem.Series].add(finding, "")
		} else if problem.Kind != manifest.ProblemRequire {
			hasErrors[problem.Series] = true
		}
	}
	var configs []*config
	for _, series := range base.Series {
		configs = append(configs, &config{series.ID, baseSides[series.ID], currentSides[series.ID], hasErrors[series.ID]})
	}
	return configs
}

func sidesOf(result *checker.Result) map[string]*side {
	sides := map[string]*side{}
	for _, series := range result.Series {
		sides[series.ID] = &side{series: series, sighted: map[fault]bool{}, struck: map[fault]map[string]bool{}}
	}
	infraIDs := map[string]string{}
	for _, generation := range result.Generations {
		infraIDs[generation.Path] = generation.InfraID
	}
	for _, finding := range result.Findings {
		sides[finding.Series].add(finding, infraIDs[finding.Generation])
	}
	return sides
}

func (s *side) add(finding lint.Finding, infraID string) {
	f := fault{finding.Rule, fieldpath.WithoutIndexes(finding.Field), finding.Subject, finding.Severity}
	if infraID != "" {
		f.field = strings.ReplaceAll(f.field, infraID, "<infraID>")
	}
	switch {
	case isFailure(finding):
		f.field = causeOf(finding)
		if f.subject != repeat.SubjectUnreadable { // such a round is counted among the generations
			s.failedRounds++
		}
		s.strike(f, finding.Generation)
	case len(finding.Variants) > 0:
		f = s.addVariation(f, finding)
	case finding.Generation == "" && len(s.series.Generations) > 0: // it is about the config
		for _, round := range s.series.Generations {
			s.strike(f, round)
		}
	default:
		s.strike(f, finding.Generation)
	}
	if !s.sighted[f] {
		s.sighted[f] = true
		s.sightings = append(s.sightings, sighting{f, finding})
	}
}

// addVariation counts the rounds that lack the commonest value. Which of the places that vary
// together comes first may differ between the sides, so each of them is struck.
func (s *side) addVariation(f fault, finding lint.Finding) fault {
	at := func(place manifest.Location) fault {
		if place.Object.Kind == "" {
			return f
		}
		return fault{f.rule, fieldpath.WithoutIndexes(place.Field), place.Object.Kind, f.severity}
	}
	for _, variant := range finding.Variants[1:] {
		for _, round := range variant.Generations {
			s.strike(at(finding.Location), round)
			for _, related := range finding.Related {
				s.strike(at(related.Location), round)
			}
		}
	}
	return at(finding.Location)
}

func (s *side) strike(f fault, round string) {
	for _, key := range []fault{f, f.family()} {
		for key.severity = min(f.severity, lint.Info); key.severity <= f.severity; key.severity++ {
			if s.struck[key] == nil {
				s.struck[key] = map[string]bool{}
			}
			s.struck[key][round] = true
		}
	}
}

func (s *side) has(f fault) bool { return len(s.struck[f]) > 0 }

// samples counts the rounds that could have shown a fault.
func (s *side) samples(f fault) int {
	if f.isFailure() {
		return s.rounds()
	}
	return len(s.series.Generations)
}

func (s *side) rounds() int { return len(s.series.Generations) + s.failedRounds }

// countOf says how many of the side's rounds show a fault.
func (s *side) countOf(f fault) Count { return Count{Failed: len(s.struck[f]), Samples: s.samples(f)} }

// neverGenerates is false for a side that has had no round yet.
func (s *side) neverGenerates() bool { return len(s.series.Generations) == 0 && s.failedRounds > 0 }

// judges reports whether a rule reached a verdict in some round.
func (s *side) judges(rule string) bool {
	return slices.ContainsFunc(s.series.Rules, func(t checker.Tally) bool { return t.ID == rule && t.Passed+t.Failed > 0 })
}

// isNew reports whether only the new installer accepts the config.
func (c *config) isNew() bool {
	return c.base.neverGenerates() && len(c.current.series.Generations) > 0
}
