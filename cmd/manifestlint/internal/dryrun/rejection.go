package dryrun

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/installer"
	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file turns the installer's error into a finding for each setting that it names.

var (
	// fieldErrorStart matches the start of one of Kubernetes' field errors: its path and its type.
	fieldErrorStart = regexp.MustCompile(`(?:^|[ \[])([A-Za-z][\w.-]*(?:\[[^\]]*\][\w.-]*)*): ` +
		`(Invalid value|Required value|Unsupported value|Duplicate value|Forbidden|Not found|Too long|Too many|Internal error)\b`)
	// decoderError matches the field of a value that has the wrong type. The first step of that path is the name of a Go type.
	decoderError = regexp.MustCompile(`cannot unmarshal .*? into Go struct field \w*\.([\w.]+) of type`)
	// assetChain matches the steps that led the installer to an error, which say nothing about the mistake.
	assetChain = regexp.MustCompile(`^(?:(?:failed to (?:fetch|load|generate|create install config|write)[^:]*|invalid "install-config.yaml" file): )+`)
	// hostError matches an error that comes from the machine that the installer runs on.
	hostError  = regexp.MustCompile(`no such file or directory|permission denied|no space left|no such host|dial (?:tcp|udp)|executable file not found`)
	unknownKey = regexp.MustCompile(`unknown field "([^"]*)"`)
	quotedText = regexp.MustCompile(`"([^"]+)"`)
)

// isAboutConfig reports whether the installer failed because of what a config says, and not because it cannot run here.
func isAboutConfig(failure *installer.Failure, text string) bool {
	if failure.Cause != installer.Rejected && failure.Cause != installer.Failed {
		return false
	}
	isFromAsset := failure.Cause == installer.Rejected || assetChain.MatchString(text)
	return isFromAsset && !hostError.MatchString(text)
}

// A rejection is one thing that the installer found wrong.
type rejection struct {
	// path is the installer's own idea of the setting's path, and may be empty.
	path string
	// value is empty unless it is a plain string or number.
	value  string
	reason string
}

// findingsIn returns an entry for each mistake in the installer's error. It has a finding for each place that may be meant, the likeliest first.
func findingsIn(text string, in *input.Input) [][]lint.Finding {
	if findings := unknownKeyFindings(text, in); len(findings) > 0 {
		return [][]lint.Finding{findings}
	}
	var findings [][]lint.Finding
	for _, r := range parseRejections(unknownKey.ReplaceAllString(text, "an unknown field")) {
		findings = append(findings, []lint.Finding{r.finding(locate(r, in))})
	}
	return findings
}

const rejectionFix = "Correct the config, and check it again: the installer may stop before it has seen every mistake."

// unknownKeyFindings returns a finding for each key with the name that the installer does not know. It gives no path.
func unknownKeyFindings(text string, in *input.Input) []lint.Finding {
	match := unknownKey.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	config := in.InstallConfig
	if in.AgentConfig != nil && strings.Contains(text, "agent-config.yaml") {
		config = in.AgentConfig
	}
	var findings []lint.Finding
	for _, key := range config.Object.Root.FindBelow(func(node *manifest.Node) bool { return node.Name() == match[1] }) {
		location := lint.AtUnknownKey(key)
		subject := strings.TrimPrefix(location.Field, ".")
		message := fmt.Sprintf("the installer rejects the key %q, which it does not know", key.ShownName())
		findings = append(findings, lint.Finding{Subject: subject, Message: message, Location: location, FixInRound: rejectionFix})
	}
	return findings
}

func (r rejection) finding(setting *manifest.Node) lint.Finding {
	const longestReason = 500
	name := cmp.Or(r.path, "the config")
	if r.value != "" && !setting.IsHidden() && !strings.Contains(r.value, "\n") {
		name += fmt.Sprintf(" (%.80q)", r.value)
	}
	return lint.Finding{
		Subject:    cmp.Or(setting.Path().Relative(), "install-config"),
		Message:    fmt.Sprintf("the installer rejects %s: %.*s", name, longestReason, r.reason),
		Location:   lint.AtSetting(setting),
		Cause:      r.path,
		FixInRound: rejectionFix,
	}
}

// parseRejections splits an error such as [a.b: Required value: why, c[0]: Invalid value: "x": why]. It returns at least one.
func parseRejections(text string) []rejection {
	starts := fieldErrorStart.FindAllStringSubmatchIndex(text, -1)
	if len(starts) == 0 {
		whole := rejection{reason: assetChain.ReplaceAllString(text, "")}
		if match := decoderError.FindStringSubmatch(text); match != nil {
			whole.path = match[1]
		}
		return []rejection{whole}
	}
	var rejections []rejection
	for i, start := range starts {
		rest := text[start[1]:]
		if i+1 < len(starts) {
			rest = strings.TrimRight(text[start[1]:starts[i+1][0]], ", ")
		} else if len(starts) > 1 {
			rest = strings.TrimSuffix(rest, "]")
		}
		rejections = append(rejections, parseFieldError(text[start[2]:start[3]], text[start[4]:start[5]], strings.TrimPrefix(rest, ": ")))
	}
	return rejections
}

// parseFieldError reads what follows the type of an error. It drops a value that is a whole structure, which may hold a password.
func parseFieldError(path, errorType, rest string) rejection {
	r := rejection{path: path}
	switch errorType {
	case "Invalid value", "Unsupported value", "Duplicate value", "Not found", "Too many":
		var value string
		value, rest = cutValue(rest)
		if unquoted, err := strconv.Unquote(value); err == nil {
			r.value = unquoted
		} else if _, err := strconv.Atoi(value); err == nil {
			r.value = value
		}
	}
	r.reason = cmp.Or(rest, strings.ToLower(errorType))
	return r
}

// cutValue cuts the text at the first colon that is outside quotes and brackets.
func cutValue(text string) (value, rest string) {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			if quoted, err := strconv.QuotedPrefix(text[i:]); err == nil {
				i += len(quoted) - 1
			}
		case '{', '[', '(':
			depth++
		case '}', ']', ')':
			depth--
		case ':':
			if depth <= 0 && strings.HasPrefix(text[i:], ": ") {
				return text[:i], text[i+len(": "):]
			}
		}
	}
	return text, ""
}

// locate returns the node of either config that a rejection is most likely about.
func locate(r rejection, in *input.Input) *manifest.Node {
	root := in.InstallConfig.Object.Root
	steps := strings.FieldsFunc(r.path, func(char rune) bool { return strings.ContainsRune(".[]", char) })
	if in.AgentConfig != nil && len(steps) > 0 && !root.Has(steps[0]) && in.AgentConfig.Object.Root.Has(steps[0]) {
		root = in.AgentConfig.Object.Root
	}
	values := []string{r.value}
	if r.path == "" {
		values = nil
		for _, match := range quotedText.FindAllStringSubmatch(r.reason, -1) {
			values = append(values, match[1])
		}
	}

	node := follow(root, steps, r.value)
	// The installer often names a list for one of its items, or a setting that it has converted from an older one.
	for _, value := range values {
		if value == "" || node.Text() == value {
			continue
		}
		if found := nearestPresent(node).FindBelow(hasText(value)); len(found) > 0 {
			return found[0]
		}
	}
	return node
}

// follow goes down a path. It stops at the first key that the config lacks, and returns the absent node for that.
func follow(node *manifest.Node, steps []string, value string) *manifest.Node {
	for _, step := range steps {
		index, err := strconv.Atoi(step)
		switch {
		case !node.IsMap() && !node.IsList():
			return node
		case node.IsMap():
			node = node.Key(step)
		case err == nil:
			node = node.Item(index)
		default:
			node = itemWith(node, value).Key(step) // the installer leaves out some indexes
		}
	}
	return node
}

// itemWith returns the first item of a list that holds a value, or else the first of all.
func itemWith(list *manifest.Node, value string) *manifest.Node {
	for _, item := range list.Items() {
		if value != "" && len(item.FindBelow(hasText(value))) > 0 {
			return item
		}
	}
	return list.Item(0)
}

func hasText(text string) func(*manifest.Node) bool {
	return func(node *manifest.Node) bool { return node.Text() == text }
}

func nearestPresent(node *manifest.Node) *manifest.Node {
	for !node.IsSet() && node.Parent() != nil {
		node = node.Parent()
	}
	return node
}
