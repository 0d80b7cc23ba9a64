package manifest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file writes the copies of manifests that go into evidence, which may be published.

// PublishableConfig returns an install-config as YAML, with only the values that are known to be safe. No pattern
// recognises a password under a misspelled key, or inside a free-form block such as networkConfig.
func PublishableConfig(config *Node) string {
	copied := config.clone(nil)
	hideUnsafeFields(copied, nil)
	return copied.YAML()
}

// UnpublishableValues returns the values that [PublishableConfig] hides and that could be a password.
// The installer may quote them in an error.
func UnpublishableValues(config *Node) []string {
	const shortestPassword = 8
	copied := config.clone(nil)
	hideUnsafeFields(copied, nil)
	var values []string
	for _, value := range copied.hiddenTexts() {
		if len(value) >= shortestPassword {
			values = append(values, value)
		}
	}
	return values
}

// hideUnsafeFields hides each value of an install-config that is not known to be safe. The keys lead to n.
func hideUnsafeFields(n *Node, keys []string) {
	if n.kind != boolKind && n.IsScalar() && !secret.IsSafeConfigField(keys) {
		n.hide()
	}
	for i, child := range n.children {
		if n.IsList() {
			hideUnsafeFields(child, keys)
			continue
		}
		childKeys := append(slices.Clone(keys), child.key)
		hideUnsafeFields(child, childKeys)
		// With the space after a colon missing, the value is read as a part of the key.
		if strings.ContainsAny(child.key, ":= ") && !secret.IsSafeConfigField(childKeys) {
			child.key = fmt.Sprintf("%s-%d", secret.Mark, i)
		}
	}
}

// PublishableYAML returns the object as YAML without its free text, and without some further values.
// An install-config keeps only what [PublishableConfig] does.
func (o *Object) PublishableYAML(unvetted []*Node) string {
	if o.Kind == KindInstallConfig {
		return PublishableConfig(o.Root)
	}
	copied := o.Root.clone(nil)
	for _, node := range unvetted {
		hideFreeText(copied.At(node.Path()), secret.FreeText)
	}
	hideFreeText(copied, copied.SecretPlace())
	return copied.YAML()
}

func hideFreeText(n *Node, place secret.Place) {
	if n.key == embeddedConfigKey && n.IsScalar() {
		hideUnsafeEmbeddedConfig(n)
	} else if n.IsHiddenIn(place) {
		n.hide()
	}
	for _, child := range n.children {
		hideFreeText(child, place.Below(child.key))
	}
}

func hideUnsafeEmbeddedConfig(host *Node) {
	config, _ := host.Embedded(host.text) // text that does not parse is hidden whole
	if config.IsMap() {
		host.showAs(PublishableConfig(config))
	} else {
		host.hide()
	}
}
