package iam

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/iam/catalogue"
)

// An answer says whether a statement applies, or whether an action is granted.
type answer int

const (
	no answer = iota
	// depends is on a live condition, a narrower resource, or something that is not in the input.
	depends
	yes
)

// grants evaluates the identity's policies as IAM does: nothing is allowed by default, and a Deny wins.
func (who *identity) grants(action catalogue.Action) answer {
	allowed, denied := who.effects(action)
	return min(allowed, yes-denied)
}

func (who *identity) effects(action catalogue.Action) (allowed, denied answer) {
	for _, arn := range who.unseen {
		allowed = max(allowed, depends)
		if strings.HasSuffix(arn, ":iam::aws:policy/AdministratorAccess") {
			allowed = yes
		}
	}
	for _, p := range who.policies {
		for _, s := range p.statements {
			switch applies := s.appliesTo(action); {
			case s.opaque:
				allowed, denied = max(allowed, applies), max(denied, applies)
			case s.deny:
				denied = max(denied, applies)
			default:
				allowed = max(allowed, applies)
			}
		}
	}
	return allowed, denied
}

func (s *statement) appliesTo(action catalogue.Action) answer {
	if s.opaque {
		return depends
	}
	named := no
	for _, pattern := range s.actions {
		if isUnknown(pattern) {
			named = max(named, depends)
		} else if matchesAction(pattern.Text(), action.Name) {
			named = yes
		}
	}
	if s.notAction {
		named = yes - named
	}
	switch {
	case named == no || s.whyDead(action).certain:
		return no
	case len(s.conditions) > 0 || s.notResource || !slices.ContainsFunc(s.resources, func(r *manifest.Node) bool { return r.Text() == "*" }):
		return depends
	}
	return named
}

// isUnknown also covers what a Terraform plan leaves out, since it is only known later.
func isUnknown(value *manifest.Node) bool { return !value.IsSet() || isComputed(value) }

// matchesAction ignores case. Actions are ASCII, so setting one bit folds a letter.
func matchesAction(pattern, name string) bool {
	p, n, star, resume := 0, 0, -1, 0
	for n < len(name) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, resume = p, n
			p++
		case p < len(pattern) && (pattern[p] == '?' || pattern[p]|0x20 == name[n]|0x20):
			p, n = p+1, n+1
		case star >= 0:
			resume++
			p, n = star+1, resume
		default:
			return false
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}

// lookUp lists the catalogue's actions that a pattern names. It gives none for a pattern that spans services.
func lookUp(pattern string) []catalogue.Action {
	service, _, _ := strings.Cut(pattern, ":")
	return catalogue.Find(service, func(name string) bool { return matchesAction(pattern, name) })
}
