package manifest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// PublishableConfig writes an install-config with only the values that are known to be safe. No pattern
// recognises a password under a misspelt key, or inside a free-form block such as networkConfig.
func PublishableConfig(config *Node) string {
	copied := config.clone(nil)
	keepSafeFields(copied, nil)
	return copied.YAML()
}

// UnpublishableValues lists the values that [PublishableConfig] hides and that could be a password. The installer may quote them in an error.
func UnpublishableValues(config *Node) []string {
	const shortestPassword = 8
	copied := config.clone(nil)
	keepSafeFields(copied, nil)
	var values []string
	for _, value := range copied.secrets() {
		if len(value) >= shortestPassword {
			values = append(values, value)
		}
	}
	return values
}

func keepSafeFields(n *Node, keys []string) {
	if n.kind != boolKind && n.IsScalar() && !secret.IsSafeConfigField(keys) {
		n.hide()
	}
	for i, child := range n.children {
		if n.IsList() {
			keepSafeFields(child, keys)
			continue
		}
		childKeys := append(slices.Clone(keys), child.key)
		keepSafeFields(child, childKeys)
		// With the space after a colon missing, the value is read as a part of the key.
		if strings.ContainsAny(child.key, ":= ") && !secret.IsSafeConfigField(childKeys) {
			child.key = fmt.Sprintf("%s-%d", secret.Mark, i)
		}
	}
}

// PublishableYAML writes the object without the values of its annotations, which are free text.
func (o *Object) PublishableYAML() string {
	copied := o.Root.clone(nil)
	copied.walk(func(n *Node) {
		isSwitch := n.text == "true" || n.text == "false"
		if n.parent != nil && n.parent.key == "annotations" && !isSwitch {
			n.walk((*Node).hide)
		}
	})
	return copied.YAML()
}

// YAMLWithout is [Node.YAML] without some entries of the maps below the node.
func (n *Node) YAMLWithout(omitted []*Node) string {
	return n.cloneWithout(omitted).YAML()
}

func (n *Node) cloneWithout(omitted []*Node) *Node {
	copied := new(*n)
	copied.children = nil
	for _, child := range n.children {
		if !slices.Contains(omitted, child) {
			copied.children = append(copied.children, child.cloneWithout(omitted))
		}
	}
	return copied
}
