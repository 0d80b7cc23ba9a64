package implied

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/selector"
)

// An expectation says what a row's fields must hold.
//
// It is either [fields], which stand for their values in the install-config, or a [derivation].
type expectation interface {
	// Paths lists the install-config's settings that the expectation reads, for the manual.
	Paths() []string
}

// A derivation is an expectation that is worked out, and not just read. The functions in this file return them.
type derivation interface {
	expectation
	derive(*scope) expectedValues
}

// evaluate returns what an expectation requires of this generation.
func (s *scope) evaluate(e expectation) expectedValues {
	switch e := e.(type) {
	case fields:
		return s.readConfig(e)
	case derivation:
		return e.derive(s)
	default:
		panic(fmt.Sprintf("a %T is not an expectation", e))
	}
}

// readConfig reads a setting. It prefers the config that the user gave, since a bug in a default is in the installer's copy too.
func (s *scope) readConfig(f fields) expectedValues {
	if s.givenConfig != nil {
		if given := f.Select(s, s.givenConfig); !given.Omitted {
			return expectedValues{items: given.Items, cause: cause{setting: nameOf(f), node: f.Locate(s.givenConfig)}}
		}
	}
	return inInstallersCopy(f).derive(s)
}

// inInstallersCopy reads a setting only in the installer's copy of the config, where the installer rightly rewrites what it was given.
func inInstallersCopy(f fields) derivation { return installersCopy{fields: f} }

type installersCopy struct{ fields fields }

func (c installersCopy) Paths() []string { return c.fields.Paths() }

func (c installersCopy) derive(s *scope) expectedValues {
	return expectedValues{
		items: c.fields.Select(s, s.Config.Root).Items,
		cause: cause{setting: nameOf(c.fields), node: c.fields.Locate(s.Config.Root)},
	}
}

// The expectations that name no value.
var (
	nothing   expectation = constant{mode: exactly}
	something expectation = constant{mode: anyValue}
	anything  expectation = constant{mode: unchecked}
)

type constant struct {
	mode mode
}

func (constant) Paths() []string { return nil }

func (c constant) derive(*scope) expectedValues { return expectedValues{mode: c.mode} }

// texts expects exactly these values, in which <infraID> and <domain> stand for the cluster's.
func texts(values ...string) expectation { return fixedTexts(values) }

type fixedTexts []string

func (t fixedTexts) Paths() []string {
	for _, text := range t {
		if strings.Contains(text, "<domain>") {
			return []string{"baseDomain", "metadata.name"}
		}
	}
	return nil
}

func (t fixedTexts) derive(s *scope) expectedValues {
	var values expectedValues
	for _, text := range t {
		if strings.Contains(text, "<domain>") {
			values.cause = cause{setting: "baseDomain", node: s.Config.Root.Key("baseDomain")}
		}
		text = strings.ReplaceAll(text, "<domain>", s.domain)
		text = strings.ReplaceAll(text, "<infraID>", s.InfraID)
		values.items = append(values.items, selector.NewItem(text, nil))
	}
	return values
}

// orElse is the first expectation if that has a value, and otherwise the second.
func orElse(first, second expectation) expectation { return fallback{first: first, second: second} }

// ifSet expects a setting's values if it has any, and otherwise checks nothing.
func ifSet(setting expectation) expectation { return orElse(setting, anything) }

type fallback struct{ first, second expectation }

func (f fallback) Paths() []string { return slices.Concat(f.first.Paths(), f.second.Paths()) }

func (f fallback) derive(s *scope) expectedValues {
	first := s.evaluate(f.first)
	if len(first.items) > 0 {
		return first
	}
	return s.evaluate(f.second).dueTo(first.cause)
}

// allOf expects exactly the values of all its parts.
func allOf(parts ...expectation) expectation { return union{mode: exactly, parts: parts} }

// including expects the values of all its parts, and allows others.
func including(parts ...expectation) expectation {
	return union{mode: atLeast, parts: parts}
}

// oneOf expects some of the values of its parts, and no others.
func oneOf(parts ...expectation) expectation {
	return union{mode: someOf, parts: parts}
}

type union struct {
	mode  mode
	parts []expectation
}

func (u union) Paths() []string {
	var paths []string
	for _, part := range u.parts {
		paths = append(paths, part.Paths()...)
	}
	return paths
}

func (u union) derive(s *scope) expectedValues {
	all := expectedValues{mode: u.mode}
	for _, part := range u.parts {
		values := s.evaluate(part)
		all.items = append(all.items, values.items...)
		all = all.dueTo(values.cause)
	}
	if len(all.items) == 0 && u.mode == atLeast {
		all.mode = unchecked
	}
	return all
}

// sameAs expects the values that another object has, where the install-config does not say all.
func sameAs(other target, f fields) expectation { return otherObject{target: other, fields: f} }

type otherObject struct {
	target target
	fields fields
}

func (otherObject) Paths() []string { return nil }

func (o otherObject) derive(s *scope) expectedValues {
	root := o.target.firstRoot(s)
	if root == nil {
		return expectedValues{mode: unchecked}
	}
	return expectedValues{items: o.fields.Select(s, root).Items, cause: cause{node: o.fields.Locate(root)}}
}

// when is one expectation if a condition is true, and otherwise the other.
func when(c condition, then, otherwise expectation) expectation {
	return conditional{condition: c, then: then, otherwise: otherwise}
}

type conditional struct {
	condition       condition
	then, otherwise expectation
}

func (c conditional) Paths() []string {
	return slices.Concat(c.condition.Paths(), c.then.Paths(), c.otherwise.Paths())
}

func (c conditional) derive(s *scope) expectedValues {
	isTrue, why := c.condition.test(s)
	if isTrue {
		return s.evaluate(c.then).dueTo(why)
	}
	return s.evaluate(c.otherwise).dueTo(why)
}

// computed is an expectation that only one row has, written as a function.
type computed struct {
	settings []string
	compute  func(*scope) expectedValues
}

func (c computed) Paths() []string { return c.settings }

func (c computed) derive(s *scope) expectedValues { return c.compute(s) }
