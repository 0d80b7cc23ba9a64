package ack

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A variable is an environment variable of the container. With neither at nor missing, it is not defined.
type variable struct {
	value string
	at    *manifest.Node
	// missing names the object that would have to be seen.
	missing string
}

// entries returns the container's env or envFrom, with a Subscription's additions. The entry that wins comes first.
func (c controller) entries(key string) []*manifest.Node {
	entries := c.container.All(key + "[]")
	for _, config := range c.overrides {
		entries = append(entries, config.All(key+"[]")...)
	}
	slices.Reverse(entries) // the last one wins
	return entries
}

// variable resolves a name as the kubelet does: env first, and then envFrom.
func (c controller) variable(name string) variable {
	for _, entry := range c.entries("env") {
		if entry.Key("name").Text() != name {
			continue
		}
		from := entry.Key("valueFrom")
		if !from.IsSet() {
			return variable{value: entry.Key("value").Text(), at: entry.Key("value")}
		}
		kind, ref := sourceOf(from, "configMapKeyRef", "secretKeyRef")
		return c.read(kind, ref.Key("name").Text(), ref.Key("key").Text())
	}
	return c.variableFromSources(name)
}

// variableFromSources resolves a name in the ConfigMaps and Secrets of envFrom.
func (c controller) variableFromSources(name string) variable {
	var required, optional variable
	hasOtherSource := false
	for _, entry := range c.entries("envFrom") {
		key, fits := strings.CutPrefix(name, entry.Key("prefix").Text())
		if !fits {
			continue
		}
		kind, ref := sourceOf(entry, "configMapRef", "secretRef")
		v := c.read(kind, ref.Key("name").Text(), key)
		switch {
		case v.at != nil:
			return v
		case v.missing == "":
			hasOtherSource = true
		case ref.Key("optional").IsTrue():
			optional = v
		default:
			required = v
		}
	}
	// An optional source that was left out, when the others were given, is taken not to exist.
	if required.missing == "" && !hasOtherSource {
		return optional
	}
	return required
}

// sourceOf returns the reference to a Secret or a ConfigMap that an entry holds, and which of the two it is.
func sourceOf(holder *manifest.Node, configMapKey, secretKey string) (kind string, ref *manifest.Node) {
	if ref := holder.Key(secretKey); ref.IsSet() {
		return "Secret", ref
	}
	return "ConfigMap", holder.Key(configMapKey)
}

// read returns the value of one key in a ConfigMap or a Secret.
func (c controller) read(kind, name, key string) variable {
	for _, object := range c.objects {
		if !object.Is("", kind) || object.Name != name {
			continue
		}
		namespacesAreKnown := c.namespace != "" && object.Namespace != ""
		if namespacesAreKnown && object.Namespace != c.namespace {
			continue
		}
		at := object.Root.Key("data").Key(key)
		value := at.Text()
		if kind == "Secret" {
			var hidden secret.Text
			hidden, at = object.SecretValue(key)
			value = hidden.Reveal() //nolint:forbidigo // the value of a Secret is tested, and never reported
		}
		if !at.IsSet() {
			return variable{}
		}
		return variable{value: value, at: at}
	}
	return variable{missing: strings.TrimSpace(kind + " " + name)}
}
