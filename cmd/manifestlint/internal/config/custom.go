package config

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/query"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// customPrefix keeps a user's ids clear of those that later releases add.
const customPrefix = "custom/"

// addRule reads a rule of the user's own.
func (r *reader) addRule(entry *manifest.Node) {
	r.allowKeys(entry, "id", "severity", "message", "select", "why", "fix", "timeout")
	rule := lint.Rule{
		ID:       r.requiredText(entry.Key("id")),
		Summary:  r.requiredText(entry.Key("message")),
		Why:      r.text(entry.Key("why")),
		Fix:      r.text(entry.Key("fix")),
		Severity: lint.Error,
		// An expression that yields nothing may have had nothing to look at.
		Auxiliary: true,
		On:        input.Manifests,
		Reads:     []manifest.Filter{{Group: manifest.Any, Kind: manifest.Any}},
	}
	if rule.ID != "" {
		r.validateCustomID(rule.ID, entry.Key("id").Position())
	}
	if severity := entry.Key("severity"); severity.IsSet() {
		rule.Severity = r.severity(severity)
	}

	expression := entry.Key("select")
	trimmed := r.requiredText(expression)
	if trimmed != "" {
		compiled, err := query.Compile(expression.Text())
		if err != nil {
			r.fail(expression.Position(), "%s has an invalid yq expression: %v", rule.ID, err)
		}
		custom := &customCheck{rule: rule, query: compiled, expression: expression, limit: r.timeLimit(entry.Key("timeout"))}
		rule.Check = custom.check
	}
	r.Rules = append(r.Rules, rule)
}

func (r *reader) validateCustomID(id string, at manifest.Position) {
	name, hasPrefix := strings.CutPrefix(id, customPrefix)
	if !hasPrefix || name == "" || strings.ContainsAny(name, ", \t\n") {
		r.fail(at, "the id %q must be %s and then a name, with no spaces or commas", id, customPrefix)
		return
	}
	if _, err := FindRule(r.Rules, id); err == nil {
		r.fail(at, "the id %q is used twice", id)
	}
}

func (r *reader) timeLimit(node *manifest.Node) time.Duration {
	const defaultLimit = 5 * time.Second // an ordinary expression takes under a millisecond
	if !node.IsSet() {
		return defaultLimit
	}
	limit, err := time.ParseDuration(node.Text())
	if err != nil || limit <= 0 {
		r.fail(node.Position(), "timeout must be a duration above zero, such as 30s")
	}
	return limit
}

// A customCheck is a rule of the user's own. It is safe for concurrent use.
type customCheck struct {
	rule       lint.Rule
	query      *query.Query
	expression *manifest.Node
	limit      time.Duration
	// timedOut is set once the query has run out of time. Trying it on further generations would only cost that time again.
	timedOut atomic.Bool
}

func (c *customCheck) check(p *lint.Pass, g *cluster.Generation) {
	for _, object := range g.Objects {
		matches, err := c.selectFrom(object)
		if err != nil {
			c.reportError(p, g.Subject(object), object, err)
			return
		}
		p.Checked()
		for _, match := range matches {
			p.Report(c.findingFor(g.Subject(object), match))
		}
	}
}

// findingFor returns the finding for a match. It does not quote free text, which may hold a secret.
func (c *customCheck) findingFor(subject string, match query.Match) lint.Finding {
	value := ""
	if !match.Node.IsFreeText() {
		value = fmt.Sprintf("%.200s", match.Text)
	}
	predicate := c.rule.Summary
	if value != "" {
		predicate += fmt.Sprintf(" (found %q)", value)
	}
	location := lint.At(manifest.Value{Text: secret.Plain(value), Node: match.Node})
	return lint.Finding{Subject: subject, Predicate: predicate, Location: location}
}

func (c *customCheck) selectFrom(object *manifest.Object) ([]query.Match, error) {
	if c.timedOut.Load() {
		return nil, context.DeadlineExceeded
	}
	return c.query.Select(object, c.limit)
}

// reportError fails the run because the expression could not be evaluated on an object.
func (c *customCheck) reportError(p *lint.Pass, subject string, object *manifest.Object, err error) {
	var message string
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		c.timedOut.Store(true)
		message = fmt.Sprintf("%s ran past its time limit of %s on one object; simplify it, or raise its timeout", c.rule.ID, c.limit)
	case object.Root.IsFreeText():
		message = fmt.Sprintf("%s failed on %s; yq's message is not shown, since it may quote the object", c.rule.ID, subject)
	default:
		message = fmt.Sprintf("%s failed on %s: %.300v", c.rule.ID, subject, err)
	}
	p.Skip("the expression failed")
	p.Reject(c.expression, message)
}
