package report

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Rules   []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription,omitzero"`
	Help             sarifText `json:"help,omitzero"`
	Default          struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifInvocation struct {
	Successful    bool          `json:"executionSuccessful"`
	ExitCode      int           `json:"exitCode"`
	Notifications []sarifNotice `json:"toolExecutionNotifications"`
}

type sarifNotice struct {
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations,omitempty"`
}

type sarifResult struct {
	RuleID    string `json:"ruleId"`
	RuleIndex int    `json:"ruleIndex"`
	sarifNotice
	Related      []sarifLocation   `json:"relatedLocations,omitempty"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type sarifLocation struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			Line   int `json:"startLine"`
			Column int `json:"startColumn,omitempty"`
		} `json:"region,omitzero"`
	} `json:"physicalLocation"`
	Message sarifText `json:"message,omitzero"`
}

type sarifText struct {
	Text string `json:"text"`
}

var sarifLevels = map[lint.Severity]string{lint.Error: "error", lint.Warning: "warning", lint.Info: "note"}

// SARIF is the report in version 2.1.0 of that format.
func (r *Report) SARIF() []byte {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "manifestlint", Version: r.ToolVersion, Rules: []sarifRule{}}
	for _, rule := range r.Rules {
		described := sarifRule{ID: rule.ID, ShortDescription: sarifMessage(rule.Summary), FullDescription: sarifMessage(rule.Why), Help: sarifMessage(rule.Fix)}
		described.Default.Level = sarifLevels[rule.Severity]
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, described)
	}
	occurrences := map[string]int{}
	for _, finding := range r.Result.Findings {
		result := sarifResultOf(finding)
		result.RuleIndex = r.ruleIndex(finding.Rule)
		fingerprint := fingerprintOf(finding)
		occurrences[fingerprint]++
		// This is the one key that GitHub reads, in the form that its own uploader writes.
		result.Fingerprints = map[string]string{"primaryLocationLineHash": fmt.Sprintf("%s:%d", fingerprint, occurrences[fingerprint])}
		run.Results = append(run.Results, result)
	}
	invocation := sarifInvocation{Successful: len(r.Result.Errors) == 0, ExitCode: r.ExitCode, Notifications: []sarifNotice{}}
	for _, problem := range r.Result.Errors {
		invocation.Notifications = append(invocation.Notifications, sarifNotice{"error", sarifMessage(describe(problem)), sarifLocations(problem.Position)})
	}
	for _, series := range r.Result.Series {
		for _, line := range provenance(series.Run) {
			invocation.Notifications = append(invocation.Notifications, sarifNotice{Level: "note", Message: sarifMessage(series.ID + ": " + line)})
		}
	}
	for _, line := range r.Settings.lines() {
		invocation.Notifications = append(invocation.Notifications, sarifNotice{Level: "note", Message: sarifMessage(line)})
	}
	for _, skipped := range r.Result.SkippedSeries {
		invocation.Notifications = append(invocation.Notifications, sarifNotice{Level: "note", Message: sarifMessage(skipped.Series + " was skipped: " + skipped.Reason)})
	}
	run.Invocations = []sarifInvocation{invocation}
	return marshal(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func sarifResultOf(finding lint.Finding) sarifResult {
	result := sarifResult{RuleID: finding.Rule}
	message := finding.Message
	if finding.File == stdinName {
		message += fmt.Sprintf(" (line %d of standard input)", finding.Line)
	}
	for _, variant := range finding.Variants {
		message += "; " + variant.Value + " in " + shortNames(variant.Generations)
	}
	for _, related := range finding.Related {
		if related.File == "" {
			message += "; " + related.Message
		}
		for _, location := range sarifLocations(related.Position) {
			location.ID, location.Message = len(result.Related)+1, sarifMessage(related.Message)
			result.Related = append(result.Related, location)
		}
	}
	result.sarifNotice = sarifNotice{sarifLevels[finding.Severity], sarifMessage(message), sarifLocations(finding.Position)}
	return result
}

// fingerprintOf stays the same when lines move, or the infraID changes. No value goes into it.
func fingerprintOf(finding lint.Finding) string {
	identity := fmt.Sprintf("%q %q %q", finding.Rule, finding.Subject, finding.Field)
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(identity)))
}

// SARIF writes a link as [text](target), and a placeholder as {0}.
var sarifEscapes = strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}")

func sarifMessage(text string) sarifText { return sarifText{sarifEscapes.Replace(text)} }

const stdinName = "-"

// sarifLocations gives none for standard input, which no URI names.
func sarifLocations(position manifest.Position) []sarifLocation {
	if position.File == "" || position.File == stdinName {
		return nil
	}
	uri := url.URL{Path: filepath.ToSlash(position.File)}
	if filepath.IsAbs(position.File) {
		uri.Scheme = "file"
	}
	var location sarifLocation
	location.Physical.Artifact.URI = uri.String()
	if position.Line > 0 {
		location.Physical.Region.Line, location.Physical.Region.Column = position.Line, position.Column
	}
	return []sarifLocation{location}
}
