package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/release"
)

// Headline says what a series is, since a verdict holds only for its config.
func (s *RunFacts) Headline(series *checker.Series) string {
	generations := s.generationsOf(series)
	name := series.ID
	if len(generations) == 1 && series.Run == nil {
		name = generations[0].Path
	}
	if len(generations) == 1 && generations[0].Stage == input.StageConfig {
		return name + ": " + strings.Join(configFacts(generations[0]), ", ")
	}
	count := Plural(len(series.Generations), "generation")
	if len(series.Copies) > 0 {
		count += fmt.Sprintf(" (and %d more with a repeated infraID, which count as copies)", len(series.Copies))
	}
	if series.Run != nil && len(generations) < series.Run.Requested {
		count += fmt.Sprintf(" of the %d requested", series.Run.Requested)
	}
	facts := []string{count}
	if len(generations) > 0 {
		facts = append(facts, describeTarget(generations[0].TargetSummary)...)
		facts = append(facts, placementFacts(generations[0])...)
		facts = append(facts, stageFacts(generations[0])...)
	}
	return name + ": " + strings.Join(facts, ", ")
}

// configFacts describes an install-config or an agent-config, and what was checked with it.
func configFacts(g checker.GenerationSummary) []string {
	facts := describeTarget(g.TargetSummary)
	if place := strings.TrimSpace(g.Platform + " " + g.Region); place != "" {
		facts = append(facts, "platform "+place)
	}
	if g.Agent {
		facts = append(facts, "agent-based installer")
	}
	if g.ExtraManifests > 0 {
		facts = append(facts, Plural(g.ExtraManifests, "extra manifest"))
	}
	return facts
}

// describeDryRun returns lines that say how the installer was run on a config. There are none if it was not.
func describeDryRun(run *checker.DryRun) []string {
	if run == nil {
		return nil
	}
	if run.Skipped != "" {
		return []string{"the installer was not run: " + run.Skipped}
	}
	installer := DescribeInstaller(&checker.SeriesRun{Installer: run.Installer, Version: run.Version})
	line := "dry run by " + installer + ", against a mock cloud API: your account, credentials and pull secret were not checked"
	return append([]string{line}, run.Notes...)
}

// stageFacts says where a generation's manifests were read from, unless that is their own directories.
func stageFacts(g checker.GenerationSummary) []string {
	switch g.Stage {
	case input.StageIgnition:
		return []string{"with Ignition configs"}
	case input.StageState:
		return []string{"manifests read from the installer's state file"}
	default:
		return nil
	}
}

// describeTarget returns the release and, unless it is the default, the feature set that some input was checked against.
func describeTarget(target checker.TargetSummary) []string {
	facts := []string{"release unknown"}
	if target.Release != "" {
		facts[0] = "OpenShift " + target.Release
	}
	if target.LatestRelease != "" {
		facts[0] += " or " + target.LatestRelease
	}
	if target.FeatureSet != "" && target.FeatureSet != release.Default {
		facts = append(facts, string(target.FeatureSet))
	}
	return facts
}

// placementFacts returns a generation's platform and region, and who chose its zones, as far as they are known.
func placementFacts(g checker.GenerationSummary) []string {
	if g.Agent {
		return []string{"agent-based installer"}
	}
	var facts []string
	if place := strings.TrimSpace(g.Platform + " " + g.Region); place != "" {
		facts = append(facts, place)
	}
	if len(g.ControlPlane) == 0 {
		return append(facts, "no machines for its control plane")
	}
	if g.ZonesGiven == nil {
		return facts
	}
	if *g.ZonesGiven {
		return append(facts, "zones set in the install-config")
	}
	return append(facts, "zones chosen by the installer")
}

// provenance returns lines that say how a series was generated. There are none for a series that was read from files.
func provenance(run *checker.SeriesRun) []string {
	if run == nil {
		return nil
	}
	return slices.Concat([]string{madeFrom(run.Config, run)}, Conditions(run), remarksOn(run))
}

// sharedProvenance says once how all the series were generated, and then what is true of only some.
func sharedProvenance(all []*checker.Series) []string {
	run := all[0].Run
	return slices.Concat([]string{madeFrom(Plural(len(all), "config"), run)}, Conditions(run), SharedRemarks(all))
}

func madeFrom(config string, run *checker.SeriesRun) string {
	return fmt.Sprintf("generated from %s by %s", config, DescribeInstaller(run))
}

// DescribeInstaller returns the installer's path, with its version and checksum if they are known.
func DescribeInstaller(run *checker.SeriesRun) string {
	text := run.Installer
	if run.Version != "" {
		text += fmt.Sprintf(", version %q", run.Version)
	}
	if run.SHA256 != "" {
		text += fmt.Sprintf(", SHA-256 %.12s", run.SHA256)
	}
	return text
}

// Conditions returns lines that describe the mock cloud, which is set up alike for every series of a command.
func Conditions(run *checker.SeriesRun) []string {
	var lines []string
	if run.Offline {
		lines = append(lines, fmt.Sprintf("offline, against a mock cloud API with --seed %d: a real account's zones and quotas were not checked", *run.Seed))
	}
	if len(run.Denied) > 0 {
		lines = append(lines, "denied by --offline-deny: "+strings.Join(run.Denied, ", "))
	}
	return lines
}

// remarksOn returns the lines that may differ between the series of one command.
func remarksOn(run *checker.SeriesRun) []string {
	lines := slices.Clone(run.Notes)
	if len(run.UnknownCalls) > 0 {
		lines = append(lines, "the mock cloud API does not implement these calls, and rejected them: "+strings.Join(run.UnknownCalls, ", "))
	}
	return lines
}

// SharedRemarks returns each remark on some generated series once, with the configs that it applies to.
func SharedRemarks(all []*checker.Series) []string {
	var remarks []string
	configs := map[string][]string{}
	for _, series := range all {
		for _, remark := range remarksOn(series.Run) {
			remarks = AppendNew(remarks, remark)
			configs[remark] = append(configs[remark], series.ID)
		}
	}
	var lines []string
	for _, remark := range remarks {
		lines = append(lines, remark+" ("+Abridge(configs[remark], ", ", MaxListed)+")")
	}
	return lines
}

// conclusionOf says what a series with no errors proves, and no more. It is empty for any other series.
func conclusionOf(series *checker.Series) string {
	if series.MissableRate == 0 {
		return ""
	}
	if len(series.Generations) == 1 {
		return "No errors. Some installer bugs occur in only some runs; \"manifestlint repeat\" looks for those."
	}
	return fmt.Sprintf("No errors in %d generations. With 95%% confidence, no bug affects more than %s%% of the runs with this install-config.",
		len(series.Generations), Percent(series.MissableRate))
}
