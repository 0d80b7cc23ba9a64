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

func (r *reader) addRule(entry *manifest.Node) {
	r.allow(entry, "id", "severity", "message", "select", "why", "fix", "timeout")
	rule := lint.Rule{
		ID: r.required(entry.Key("id")), Summary: r.required(entry.Key("message")), Severity: lint.Error,
		Why: r.text(entry.Key("why")), Fix: r.text(entry.Key("fix")),
		// An expression that yields nothing may have had nothing to look at.
		Auxiliary: true,
		On:        input.Manifests,
		Reads:     []manifest.Filter{{Group: manifest.Any, Kind: manifest.Any}},
	}
	if name, found := strings.CutPrefix(rule.ID, customPrefix); rule.ID != "" && (!found || name == "" || strings.ContainsAny(name, ", \t\n")) {
		r.fail(entry.Key("id").Position(), "the id %q must be %s and then a name, with no spaces or commas", rule.ID, customPrefix)
	} else if index, _ := FindRule(r.Rules, rule.ID); index >= 0 && rule.ID != "" {
		r.fail(entry.Key("id").Position(), "the id %q is used twice", rule.ID)
	}
	if severity := entry.Key("severity"); severity.IsSet() {
		rule.Severity = r.severity(severity)
	}
	if expression := entry.Key("select"); r.required(expression) != "" {
		compiled, err := query.Compile(expression.Text())
		if err != nil {
			r.fail(expression.Position(), "%s has a bad expression: %v", rule.ID, err)
		}
		custom := &customCheck{rule: rule, query: compiled, expression: expression, limit: r.timeLimit(entry.Key("timeout"))}
		rule.Check = custom.check
	}
	r.Rules = append(r.Rules, rule)
}

func (r *reader) timeLimit(node *manifest.Node) time.Duration {
	const usual = 5 * time.Second // an ordinary expression takes under a millisecond
	if !node.IsSet() {
		return usual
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
	// Once it has run out of time, trying it on each further generation would only cost that time again.
	timedOut atomic.Bool
}

func (c *customCheck) check(p *lint.Pass, g *cluster.Generation) {
	for _, object := range g.Objects {
		matches, err := c.selectFrom(object)
		if err != nil {
			c.refuse(p, g.Subject(object), object, err)
			return
		}
		p.Checked()
		for _, match := range matches {
			value, predicate := fmt.Sprintf("%.200s", match.Text), c.rule.Summary
			if match.Node.IsFreeText() {
				value = ""
			}
			if value != "" {
				predicate += fmt.Sprintf(" (found %q)", value)
			}
			p.Report(lint.Finding{Subject: g.Subject(object), Predicate: predicate, Location: lint.At(manifest.Value{Text: secret.Plain(value), Node: match.Node})})
		}
	}
}

func (c *customCheck) selectFrom(object *manifest.Object) ([]query.Match, error) {
	if c.timedOut.Load() {
		return nil, context.DeadlineExceeded
	}
	return c.query.Select(object, c.limit)
}

func (c *customCheck) refuse(p *lint.Pass, subject string, object *manifest.Object, err error) {
	p.Skip("the expression failed")
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		c.timedOut.Store(true)
		p.Reject(c.expression, fmt.Sprintf("%s ran past its time limit of %s on one object; simplify it, or raise its timeout", c.rule.ID, c.limit))
	case object.Root.IsFreeText():
		p.Reject(c.expression, fmt.Sprintf("%s failed on %s; yq's message is not shown, since it may quote the object", c.rule.ID, subject))
	default:
		p.Reject(c.expression, fmt.Sprintf("%s failed on %s: %.300v", c.rule.ID, subject, err))
	}
}
