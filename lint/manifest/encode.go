package manifest

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/mikefarah/yq/v4/pkg/yqlib"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// YAML writes the node out again, redacted and without its comments.
func (n *Node) YAML() string {
	text, err := encode(n.toYQ(nil))
	if err != nil {
		return secret.Mark
	}
	return text
}

func encode(node *yqlib.CandidateNode) (string, error) {
	var text strings.Builder
	err := yqlib.NewYamlEncoder(yamlPreferences()).Encode(&text, node)
	return text.String(), err
}

// toYQ makes a private copy for yqlib, which changes what it reads. If origins is not nil, it
// records the source of each copied node.
func (n *Node) toYQ(origins map[*yqlib.CandidateNode]*Node) *yqlib.CandidateNode {
	out := n.shellForYQ()
	for i, child := range n.children {
		key := &yqlib.CandidateNode{Kind: yqlib.ScalarNode, Parent: out, IsMapKey: true, Tag: "!!str", Value: child.key}
		value := child.toYQ(origins)
		value.Parent, value.Key = out, key
		if n.kind == mapKind {
			out.Content = append(out.Content, key)
		} else {
			key.Tag, key.Value = "!!int", strconv.Itoa(i)
		}
		out.Content = append(out.Content, value)
	}
	if origins != nil {
		origins[out] = n
	}
	return out
}

// shellForYQ copies a node without its children.
func (n *Node) shellForYQ() *yqlib.CandidateNode {
	out := &yqlib.CandidateNode{Kind: yqlib.ScalarNode, Value: n.text, Line: int(n.start.line), Column: int(n.start.column)}
	switch {
	case !n.IsSet():
		out.Tag, out.Value = "!!null", "null"
	case n.IsMap():
		out.Kind, out.Tag = yqlib.MappingNode, "!!map"
	case n.IsList():
		out.Kind, out.Tag = yqlib.SequenceNode, "!!seq"
	case n.kind == stringKind || n.isRedacted():
		out.Tag = "!!str"
		if typ, _ := ResolveScalar(n.text); typ != StringType {
			out.Style = yqlib.DoubleQuotedStyle
		}
	case n.kind == boolKind:
		out.Tag = "!!bool"
	default:
		out.Tag = "!!float"
		if _, err := strconv.ParseInt(n.text, 0, 64); err == nil {
			out.Tag = "!!int"
		}
	}
	return out
}

// SetKey gives a copy of a document that [Parse] accepts, with one top-level key set to a string.
// Nothing in it is redacted.
func SetKey(data []byte, key, value string) ([]byte, error) {
	return rewrite(data, func(root *yqlib.CandidateNode) {
		for i := len(root.Content) - 2; i >= 0; i -= 2 {
			if root.Content[i].Value == key {
				root.Content = slices.Delete(root.Content, i, i+2)
			}
		}
		root.Content = append(root.Content, &yqlib.CandidateNode{Kind: yqlib.ScalarNode, Tag: "!!str", Value: key},
			&yqlib.CandidateNode{Kind: yqlib.ScalarNode, Tag: "!!str", Value: value, Style: yqlib.SingleQuotedStyle})
	})
}

// ReplaceValues is [SetKey] for every value, at any depth, that is one of the map's keys.
func ReplaceValues(data []byte, replacements map[string]string) ([]byte, error) {
	var replace func(*yqlib.CandidateNode)
	replace = func(node *yqlib.CandidateNode) {
		if value, found := replacements[node.Value]; found && node.Kind == yqlib.ScalarNode && !node.IsMapKey {
			node.Value = value
		}
		for _, child := range node.Content {
			replace(child)
		}
	}
	return rewrite(data, replace)
}

// rewrite changes the first document that is a map.
func rewrite(data []byte, change func(root *yqlib.CandidateNode)) ([]byte, error) {
	decoder := yqlib.NewYamlDecoder(yamlPreferences())
	if err := decoder.Init(bytes.NewReader(respell(ToUTF8(data)))); err != nil {
		return nil, err
	}
	for {
		root, err := decoder.Decode()
		if err != nil {
			return nil, err
		}
		if root.Kind == yqlib.MappingNode {
			change(root)
			text, err := encode(root)
			return []byte(text), err
		}
	}
}
