package iam

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/iam/catalogue"
)

// An answer says whether a statement applies, or whether an action is granted. The values are in rising order,
// so that max is "or" and min is "and".
type answer int

const (
	no answer = iota
	// depends means that it depends on a live condition, a narrower resource, or something that is not in the input.
	depends
	yes
)

// not swaps yes and no.
func (a answer) not() answer { return yes - a }

// grants evaluates the identity's policies as IAM does: nothing is allowed by default, and a Deny wins.
func (id *identity) grants(action catalogue.Action) answer {
	allowed := no
	if id.isAdministrator() {
		allowed = yes
	} else if len(id.unknownPolicies) > 0 {
		allowed = depends
	}
	denied := no
	for _, p := range id.policies {
		for _, s := range p.statements {
			applies := s.appliesTo(action)
			if s.opaque || s.deny {
				denied = max(denied, applies)
			}
			if s.opaque || !s.deny {
				allowed = max(allowed, applies)
			}
		}
	}
	return min(allowed, denied.not())
}

// isAdministrator reports whether the identity has the one attached policy whose grants are known without its document.
func (id *identity) isAdministrator() bool {
	for _, arn := range id.unknownPolicies {
		if strings.HasSuffix(arn, ":iam::aws:policy/AdministratorAccess") {
			return true
		}
	}
	return false
}

// appliesTo says whether every request for an action matches the statement, whatever its effect.
func (s *statement) appliesTo(action catalogue.Action) answer {
	if s.opaque {
		return depends
	}
	named := s.names(action)
	if named == no || s.whyDead(action).certain {
		return no
	}
	if len(s.conditions) > 0 || !s.hasEveryResource() {
		return depends
	}
	return named
}

// names says whether the statement's Action, or its NotAction, takes in an action.
func (s *statement) names(action catalogue.Action) answer {
	listed := no
	for _, pattern := range s.actions {
		if isUnknown(pattern) {
			listed = max(listed, depends)
		} else if matchesAction(pattern.Text(), action.Name) {
			listed = yes
		}
	}
	if s.notAction {
		return listed.not()
	}
	return listed
}

func (s *statement) hasEveryResource() bool {
	return !s.notResource && slices.Contains(texts(s.resources), "*")
}

// isUnknown reports whether a value is computed, or is left out, as a Terraform plan does with what is only known later.
func isUnknown(value *manifest.Node) bool { return !value.IsSet() || isComputed(value) }

// matchesAction reports whether a pattern with * and ? matches an action's name, in any case.
func matchesAction(pattern, name string) bool {
	const caseBit = 0x20 // actions are ASCII, so setting this bit folds a letter
	inPattern := 0
	inName := 0
	// After a mismatch, the last star takes one more character of the name, and matching resumes there.
	lastStar := -1
	afterStar := 0
	for inName < len(name) {
		hasMore := inPattern < len(pattern)
		switch {
		case hasMore && pattern[inPattern] == '*':
			lastStar = inPattern
			afterStar = inName
			inPattern++
		case hasMore && (pattern[inPattern] == '?' || pattern[inPattern]|caseBit == name[inName]|caseBit):
			inPattern++
			inName++
		case lastStar >= 0:
			afterStar++
			inPattern = lastStar + 1
			inName = afterStar
		default:
			return false
		}
	}
	return strings.Trim(pattern[inPattern:], "*") == ""
}

// lookUp returns the catalogue's actions that a pattern names. It returns none for a pattern that spans services.
func lookUp(pattern string) []catalogue.Action {
	service, _, _ := strings.Cut(pattern, ":")
	return catalogue.Find(service, func(name string) bool { return matchesAction(pattern, name) })
}
