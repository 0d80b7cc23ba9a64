package config

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// customPrefix keeps a user's ids clear of those that later releases add.
const customPrefix = "custom/"

func (r *reader) addRule(entry *manifest.Node) {
	r.allow(entry, "id", "severity", "message", "select", "why", "fix")
	rule := lint.Rule{
		ID: r.required(entry.Key("id")), Summary: r.required(entry.Key("message")), Severity: lint.Error,
		Why: r.text(entry.Key("why")), Fix: r.text(entry.Key("fix")),
		// An expression that yields nothing may have had nothing to look at.
		Auxiliary: true,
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
		query, err := manifest.CompileQuery(expression.Text())
		if err != nil {
			r.fail(expression.Position(), "%s has a bad expression: %v", rule.ID, err)
		}
		rule.Check = func(p *lint.Pass, g *cluster.Generation) { runQuery(p, g, rule, query, expression) }
	}
	r.Rules = append(r.Rules, rule)
}

func runQuery(p *lint.Pass, g *cluster.Generation, rule lint.Rule, query *manifest.Query, expression *manifest.Node) {
	for _, object := range g.Objects {
		subject := g.Subject(object)
		matches, err := query.Select(object)
		if err != nil {
			p.Skip("the expression failed")
			p.Refuse(expression, fmt.Sprintf("%s failed on %s: %.300v", rule.ID, subject, err))
			return
		}
		p.Checked()
		for _, match := range matches {
			value, predicate := fmt.Sprintf("%.200s", match.Text), rule.Summary
			if value != "" {
				predicate += fmt.Sprintf(" (found %q)", value)
			}
			p.Report(lint.Finding{Subject: subject, Predicate: predicate, Location: lint.At(cluster.Value{Text: value, Node: match.Node})})
		}
	}
}
