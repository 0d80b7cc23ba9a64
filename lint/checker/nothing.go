package checker

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file explains a run in which nothing could be checked: what was found, and what to try.

const whatToCheck = `give it an install-config or a directory from "openshift-install create manifests"; see "manifestlint check --help"`

func (b *resultBuilder) whyNothingWasChecked() string {
	for _, tally := range b.Rules {
		if len(tally.Skips) > 0 {
			return fmt.Sprintf("nothing was checked: %s was skipped: %s", tally.ID, tally.Skips[0].Reason)
		}
	}
	switch {
	case len(b.SkippedSeries) > 0:
		return "nothing was checked: every config was skipped"
	case b.StandaloneObjects > 0:
		return "nothing to check: found " + describeKinds(b.standaloneKinds) +
			", but no install-config, machines, IAM policies or other OpenShift install files that an enabled rule checks; " +
			"name a file to have its schema checked, or " + whatToCheck
	case len(b.IgnoredFiles) > 0:
		return "nothing to check: " + describeIgnoredFiles(b.IgnoredFiles)
	default:
		return "nothing to check: the input holds no objects; " + whatToCheck
	}
}

// whyNothingWasCheckedIn explains one generation or config in which no rule had anything to check.
func whyNothingWasCheckedIn(stage input.Stage) string {
	if stage == input.StageConfig {
		return "nothing was checked: the rules for this config are disabled"
	}
	return "nothing to check: this directory has no machines and no cluster configuration that an enabled rule reads; " +
		`check the whole output of "openshift-install create manifests"`
}

// describeKinds returns a text such as "3 objects (2 Deployments, 1 Service)". It lists the most common kinds.
func describeKinds(counts input.KindCounts) string {
	const maxKinds = 5
	kinds := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(kinds, func(a, b string) int { return counts[b] - counts[a] })
	var parts []string
	for _, kind := range kinds[:min(len(kinds), maxKinds)] {
		parts = append(parts, describeKind(kind, counts[kind]))
	}
	if len(kinds) > maxKinds {
		parts = append(parts, "...")
	}
	return fmt.Sprintf("%s (%s)", describeKind("object", counts.Total()), strings.Join(parts, ", "))
}

func describeKind(kind string, count int) string {
	switch kind {
	case "":
		return fmt.Sprintf("%d with no kind", count)
	case manifest.KindInstallConfig:
		kind = "install-config"
	}
	if count > 1 && !strings.HasSuffix(kind, "s") && !strings.HasSuffix(kind, "y") {
		kind += "s"
	}
	return fmt.Sprintf("%d %.60s", count, kind)
}

func describeIgnoredFiles(files []manifest.Problem) string {
	first := files[0].File + ": " + files[0].Message
	if len(files) == 1 {
		return first
	}
	return fmt.Sprintf("none of %d paths was read; the first is %s", len(files), first)
}
