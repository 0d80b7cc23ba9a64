package manifest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mikefarah/yq/v4/pkg/yqlib"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// YAML returns the node as YAML, redacted and without its comments.
func (n *Node) YAML() string {
	text, err := encode(n.toYQ(nil))
	if err != nil {
		return secret.Mark
	}
	return text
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

func encode(node *yqlib.CandidateNode) (string, error) {
	var text strings.Builder
	err := yqlib.NewYamlEncoder(yamlPreferences()).Encode(&text, node)
	return text.String(), err
}

// toYQ returns a private copy of a tree for yqlib, which changes what it reads. If origins is not nil, it
// records the source of each copied node.
func (n *Node) toYQ(origins map[*yqlib.CandidateNode]*Node) *yqlib.CandidateNode {
	out := n.toYQWithoutChildren()
	for i, child := range n.children {
		key := &yqlib.CandidateNode{Kind: yqlib.ScalarNode, Parent: out, IsMapKey: true, Tag: "!!str", Value: child.key}
		if n.IsMap() {
			out.Content = append(out.Content, key)
		} else {
			key.Tag = "!!int"
			key.Value = strconv.Itoa(i)
		}
		value := child.toYQ(origins)
		value.Parent = out
		value.Key = key
		out.Content = append(out.Content, value)
	}
	if origins != nil {
		origins[out] = n
	}
	return out
}

func (n *Node) toYQWithoutChildren() *yqlib.CandidateNode {
	out := &yqlib.CandidateNode{Kind: yqlib.ScalarNode, Value: n.text, Line: int(n.start.line), Column: int(n.start.column)}
	switch {
	case !n.IsSet():
		out.Tag = "!!null"
		out.Value = "null"
	case n.IsMap():
		out.Kind = yqlib.MappingNode
		out.Tag = "!!map"
	case n.IsList():
		out.Kind = yqlib.SequenceNode
		out.Tag = "!!seq"
	case n.kind == stringKind || n.isRedacted():
		out.Tag = "!!str"
		// yqlib reads YAML 1.2, and would not quote a string such as "on".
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
