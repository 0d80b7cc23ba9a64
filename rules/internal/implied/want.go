package implied

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A want derives from the install-config what a field must hold. Its String is for the manual.
type want interface {
	fmt.Stringer
	derive(*facts) implication
}

// An implication is what the config calls for, and the setting that does so.
type implication struct {
	items []item
	mode  mode
	cause
}

// A cause is a setting of the install-config. It is zero for what holds whatever the config says.
type cause struct {
	setting string
	from    *manifest.Node
}

// A mode says how the items are held against a field's values.
type mode int

const (
	exactly mode = iota
	atLeast
	someOf
	anyValue
	notJudged
)

// derive prefers the config that the user gave, since a defaulting bug is in the installer's copy too.
func (r reading) derive(f *facts) implication {
	if f.given != nil && !r.isDefaulted {
		stated := r
		stated.fallback = ""
		if items := stated.read(f.given, f.InfraID); len(items) > 0 {
			return implication{items: items, cause: cause{r.name(), r.place(f.given)}}
		}
	}
	return implication{items: r.read(f.Config.Root, f.InfraID), cause: cause{r.name(), r.place(f.Config.Root)}}
}

// A derivation is any other want.
type derivation struct {
	description fmt.Stringer
	of          func(*facts) implication
}

// A phrase is put together only for the manual, and not in every run.
type phrase []any

func (p phrase) String() string {
	var text strings.Builder
	for _, part := range p {
		fmt.Fprint(&text, part)
	}
	return text.String()
}

func (d derivation) String() string              { return d.description.String() }
func (d derivation) derive(f *facts) implication { return d.of(f) }

func constant(description string, i implication) want {
	return derivation{phrase{description}, func(*facts) implication { return i }}
}

var (
	nothing   = constant("nothing", implication{})
	something = constant("some value", implication{mode: anyValue})
	anything  = constant("anything", implication{mode: notJudged})
)

// texts may hold <infraID> and <domain>.
func texts(templates ...string) want {
	return derivation{at(templates...), func(f *facts) (i implication) {
		for _, template := range templates {
			if strings.Contains(template, "<domain>") {
				i.cause = cause{"baseDomain", f.Config.Root.Key("baseDomain")}
			}
			text := strings.ReplaceAll(template, "<domain>", f.domain)
			i.items = append(i.items, item{text: strings.ReplaceAll(text, "<infraID>", f.InfraID)})
		}
		return i
	}}
}

// orElse is the first want if that has a value.
func orElse(first, second want) want {
	return derivation{phrase{first, ", or else ", second}, func(f *facts) implication {
		own := first.derive(f)
		if len(own.items) > 0 {
			return own
		}
		return second.derive(f).dueTo(own.cause)
	}}
}

func ifSet(setting want) want { return orElse(setting, anything) }

func (i implication) dueTo(c cause) implication {
	if i.from == nil || !i.from.IsSet() && c.from != nil && c.from.IsSet() {
		i.cause = c
	}
	return i
}

func together(description string, m mode, parts []want) want {
	names := phrase{description, parts[0]}
	for _, part := range parts[1:] {
		names = append(names, "; ", part)
	}
	return derivation{names, func(f *facts) implication {
		all := implication{mode: m}
		for _, part := range parts {
			own := part.derive(f)
			all.items = append(all.items, own.items...)
			all = all.dueTo(own.cause)
		}
		if len(all.items) == 0 && m == atLeast {
			all.mode = notJudged
		}
		return all
	}}
}

func allOf(parts ...want) want     { return together("", exactly, parts) }
func including(parts ...want) want { return together("at least ", atLeast, parts) }
func oneOf(parts ...want) want     { return together("one of ", someOf, parts) }

// sameAs is another object's value, where the config does not say all.
func sameAs(other target, field reading) want {
	return derivation{phrase{"the ", other.name, "'s ", field}, func(f *facts) implication {
		for _, holder := range other.find(f) {
			return implication{items: field.read(holder.roots[0], f.InfraID), cause: cause{from: field.place(holder.roots[0])}}
		}
		return implication{mode: notJudged}
	}}
}

// A condition is something that is true or false of an install-config.
type condition struct {
	description phrase
	test        func(*facts) (bool, cause)
}

func when(c condition, then, otherwise want) want {
	return derivation{phrase{"if ", c.description, ": ", then, "; otherwise ", otherwise}, func(f *facts) implication {
		holds, why := c.test(f)
		if holds {
			return then.derive(f).dueTo(why)
		}
		return otherwise.derive(f).dueTo(why)
	}}
}

// has is true if any of the settings has a value.
func has(paths ...string) condition {
	return condition{phrase{at(paths...), " is set"}, func(f *facts) (bool, cause) {
		for _, path := range paths {
			if nodes := slices.DeleteFunc(f.setting(path), (*manifest.Node).IsEmpty); len(nodes) > 0 {
				return true, cause{strings.TrimSuffix(path, "[]"), nodes[0]}
			}
		}
		return false, at(paths...).derive(f).cause
	}}
}

func is(path string, values ...string) condition {
	return condition{phrase{"`", path, "` is ", strings.Join(values, " or ")}, func(f *facts) (bool, cause) {
		for _, node := range f.setting(path) {
			if slices.Contains(values, node.Text()) {
				return true, cause{path, node}
			}
		}
		return false, at(path).derive(f).cause
	}}
}

func both(a, b condition) condition {
	return condition{phrase{a.description, " and ", b.description}, func(f *facts) (bool, cause) {
		if holds, why := a.test(f); !holds {
			return false, why
		}
		return b.test(f)
	}}
}

// isPublic is true if a part of the cluster, apiserver or ingress, faces the internet.
func isPublic(part string) condition {
	return condition{phrase{"the ", part, " is public"}, func(f *facts) (bool, cause) {
		if isMixed, _ := is("publish", "Mixed").test(f); isMixed {
			isInternal, why := is("operatorPublishingStrategy."+part, "Internal").test(f)
			return !isInternal, why
		}
		isInternal, why := is("publish", "Internal").test(f)
		return !isInternal, why
	}}
}

var (
	isInternal = is("publish", "Internal")
	isMirrored = has("imageDigestSources", "imageContentSources")
)
