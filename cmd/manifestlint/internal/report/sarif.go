package report

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

var sarifFormat = Format{Name: "sarif", FileName: "manifestlint.sarif", Render: renderSARIF}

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
		} `json:"region"`
	} `json:"physicalLocation"`
	Message sarifText `json:"message,omitzero"`
}

type sarifText struct {
	Text string `json:"text"`
}

var sarifLevels = map[lint.Severity]string{lint.Error: "error", lint.Warning: "warning", lint.Info: "note"}

// renderSARIF returns the findings and the problems in version 2.1.0 of SARIF.
func renderSARIF(d *Document, _ Options) []byte {
	run := sarifRun{Invocations: []sarifInvocation{sarifInvocationOf(d)}, ColumnKind: "unicodeCodePoints", Results: sarifResults(d)}
	run.Tool.Driver = sarifDriver{Name: "manifestlint", Version: d.ToolVersion, Rules: sarifRules(d.Rules)}
	return marshal(sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}})
}

func sarifRules(rules []lint.Rule) []sarifRule {
	all := []sarifRule{}
	for _, rule := range rules {
		described := sarifRule{
			ID:               rule.ID,
			ShortDescription: sarifMessage(rule.Summary),
			FullDescription:  sarifMessage(rule.Why),
			Help:             sarifMessage(rule.Fix),
		}
		described.Default.Level = sarifLevels[rule.Severity]
		all = append(all, described)
	}
	return all
}

func sarifInvocationOf(d *Document) sarifInvocation {
	notices := []sarifNotice{}
	for _, problem := range d.Problems {
		message := sarifMessage(describeProblem(problem))
		notices = append(notices, sarifNotice{Level: "error", Message: message, Locations: sarifLocations(problem.Position)})
	}
	for _, notice := range d.Notices {
		notices = append(notices, sarifNotice{Level: "note", Message: sarifMessage(notice)})
	}
	return sarifInvocation{Successful: len(d.Problems) == 0, ExitCode: d.ExitCode, Notifications: notices}
}

func sarifResults(d *Document) []sarifResult {
	var ruleIDs []string
	for _, rule := range d.Rules {
		ruleIDs = append(ruleIDs, rule.ID)
	}
	results := []sarifResult{}
	seen := map[string]int{}
	for _, finding := range d.Findings {
		fingerprint := fingerprintOf(finding.Key())
		seen[fingerprint]++
		result := sarifResultOf(finding)
		result.RuleIndex = slices.Index(ruleIDs, finding.Rule)
		// This is the one key that GitHub reads. Its upload action logs a warning that it would have computed another, and keeps ours.
		result.Fingerprints = map[string]string{"primaryLocationLineHash": fmt.Sprintf("%s:%d", fingerprint, seen[fingerprint])}
		results = append(results, result)
	}
	return results
}

// sarifResultOf returns the result for a finding. What has no place in a file goes into the message.
func sarifResultOf(finding lint.Finding) sarifResult {
	result := sarifResult{RuleID: finding.Rule}
	message := finding.Message + describeVariants(finding.Variants)
	for _, related := range finding.Related {
		if related.File == "" {
			message += "; " + related.Message
		}
		for _, location := range sarifLocations(related.Position) {
			location.ID = len(result.Related) + 1
			location.Message = sarifMessage(related.Message)
			result.Related = append(result.Related, location)
		}
	}
	result.Level = sarifLevels[finding.Severity]
	result.Message = sarifMessage(message)
	// GitHub rejects a whole upload if one result has no location.
	result.Locations = sarifLocations(positionOf(finding))
	return result
}

// fingerprintOf returns a hash that stays the same when lines move, or the infraID or the severity changes. No value goes into it.
// GitHub tracks an alert by it, so hashing any other part of the key would reopen every alert.
func fingerprintOf(key lint.Key) string {
	identity := fmt.Sprintf("%q %q %q", key.Rule, key.Subject, key.Field)
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(identity)))
}

// SARIF writes a link as [text](target), and a placeholder as {0}.
var sarifEscapes = strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}")

func sarifMessage(text string) sarifText { return sarifText{Text: sarifEscapes.Replace(text)} }

const stdinName = "-"

// sarifLocations returns a position as a list of one location. The list is empty if the position has no file.
func sarifLocations(position manifest.Position) []sarifLocation {
	if position.File == "" {
		return nil
	}
	if position.File == stdinName {
		position.File = "stdin"
	}
	uri := url.URL{Path: filepath.ToSlash(position.File)}
	if filepath.IsAbs(position.File) {
		uri.Scheme = "file"
	}
	var location sarifLocation
	location.Physical.Artifact.URI = uri.String()
	location.Physical.Region.Line = max(position.Line, 1)
	location.Physical.Region.Column = position.Column
	return []sarifLocation{location}
}
