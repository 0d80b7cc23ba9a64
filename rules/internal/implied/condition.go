package implied

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/release"
)

// A condition is true or false of a generation, mostly by its install-config.
type condition interface {
	// Paths lists the install-config's settings that the condition reads.
	Paths() []string
	// test also returns the setting that decided.
	test(*scope) (bool, cause)
}

var (
	isInternal = is("publish", "Internal")
	isMirrored = has("imageDigestSources", "imageContentSources")
)

// has is true if any of the settings has a value.
func has(paths ...string) condition { return anySet(paths) }

type anySet []string

func (paths anySet) Paths() []string { return paths }

func (paths anySet) test(s *scope) (bool, cause) {
	for _, path := range paths {
		for _, node := range s.setting(path) {
			if !node.IsEmpty() {
				return true, cause{setting: strings.TrimSuffix(path, "[]"), node: node}
			}
		}
	}
	return false, s.readConfig(at(paths...)).cause
}

// is is true if a setting has one of the values.
func is(path string, values ...string) condition { return settingIs{path: path, values: values} }

type settingIs struct {
	path   string
	values []string
}

func (c settingIs) Paths() []string { return []string{c.path} }

func (c settingIs) test(s *scope) (bool, cause) {
	for _, node := range s.setting(c.path) {
		if slices.Contains(c.values, node.Text()) {
			return true, cause{setting: c.path, node: node}
		}
	}
	return false, s.readConfig(at(c.path)).cause
}

// both is true if two conditions are.
func both(first, second condition) condition { return conjunction{first: first, second: second} }

type conjunction struct{ first, second condition }

func (c conjunction) Paths() []string { return slices.Concat(c.first.Paths(), c.second.Paths()) }

func (c conjunction) test(s *scope) (bool, cause) {
	if isTrue, why := c.first.test(s); !isTrue {
		return false, why
	}
	return c.second.test(s)
}

// isPublic is true if a part of the cluster, "apiserver" or "ingress", faces the internet.
type isPublic string

func (isPublic) Paths() []string { return []string{"publish", "operatorPublishingStrategy"} }

func (part isPublic) test(s *scope) (bool, cause) {
	setting := "publish"
	if isMixed, _ := is(setting, "Mixed").test(s); isMixed {
		setting = "operatorPublishingStrategy." + string(part)
	}
	internal, why := is(setting, "Internal").test(s)
	return !internal, why
}

// A fact is a condition on the generation's other objects. It has no cause, since no setting decides it.
type fact func(*scope) bool

func (fact) Paths() []string { return nil }

func (f fact) test(s *scope) (bool, cause) { return f(s), cause{} }

// releaseIsIn is true if the release is known to be in a range.
func releaseIsIn(releases release.Range) condition {
	return fact(func(s *scope) bool { return s.generation.Target.IsIn(releases) })
}
