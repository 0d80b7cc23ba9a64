package schema

import (
	"encoding/json"
	"strconv"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// unstructured returns a node in the form in which Kubernetes' libraries take it.
// It holds credentials in the clear, so nothing that those libraries say of it may be shown as it is.
func unstructured(node *manifest.Node) any {
	switch {
	case node.IsMap():
		fields := make(map[string]any, len(node.Children()))
		for _, child := range node.Children() {
			fields[child.Name()] = unstructured(child)
		}
		return fields
	case node.IsList():
		items := make([]any, len(node.Items()))
		for i, item := range node.Items() {
			items[i] = unstructured(item)
		}
		return items
	default:
		return unstructuredScalar(node)
	}
}

func unstructuredScalar(node *manifest.Node) any {
	text := node.Content().Reveal()
	switch node.ScalarType() {
	case manifest.StringType:
		return text
	case manifest.BoolType:
		return text == "true"
	case manifest.NumberType:
		if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
			return whole
		}
		if fraction, err := strconv.ParseFloat(text, 64); err == nil {
			return fraction
		}
		return text // .inf or .nan, which JSON lacks
	default:
		return nil
	}
}

// asJSON returns [unstructured] as JSON, which cannot fail for those types.
func asJSON(node *manifest.Node) []byte { return must(json.Marshal(unstructured(node))) }
