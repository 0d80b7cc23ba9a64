package manifest

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
)

var tooDeep = fmt.Sprintf("values are nested past the depth limit of %d", maxDepth)

// treeBuilder copies yqlib's nodes into our own, which are a third of the size and cannot change
// when read. It expands aliases and merge keys, and refuses what yqlib lets through.
type treeBuilder struct {
	source      []byte
	lines       [][]byte // split on first use
	aliasBudget int
	// firstLineShift is the width of what was put before the source.
	firstLineShift int
	expanding      []*yqlib.CandidateNode
}

func (b *treeBuilder) place(at *yqlib.CandidateNode) (line, column int32) {
	if at.Line == 1 {
		return 1, int32(at.Column - b.firstLineShift)
	}
	return int32(at.Line), int32(at.Column)
}

func (b *treeBuilder) refuse(kind string, at *yqlib.CandidateNode, message string) *Problem {
	line, column := b.place(at)
	return &Problem{Kind: kind, Position: Position{Line: int(line), Column: int(column)}, Message: message}
}

func (b *treeBuilder) fill(node *Node, from *yqlib.CandidateNode, depth int) *Problem {
	if depth > maxDepth {
		return b.refuse(kindLimit, from, tooDeep)
	}
	if from.Kind == yqlib.AliasNode {
		return b.expand(node, from, depth)
	}
	if len(b.expanding) > 0 {
		// A long string costs as much to read as many nodes.
		if b.aliasBudget -= 1 + len(from.Value)/256; b.aliasBudget < 0 {
			return b.refuse(kindLimit, from, fmt.Sprintf("aliases expand past the limit of %d nodes; write the values out", maxAliasNodes))
		}
	}
	node.line, node.column = b.place(from)
	node.computed = strings.HasPrefix(from.Tag, "!") && !strings.HasPrefix(from.Tag, "!!")
	switch from.Kind {
	case yqlib.MappingNode:
		return b.fillMap(node, from, depth)
	case yqlib.SequenceNode:
		return b.fillList(node, from, depth)
	default:
		b.fillScalar(node, from)
		return nil
	}
}

func (b *treeBuilder) expand(node *Node, alias *yqlib.CandidateNode, depth int) *Problem {
	if alias.Alias == nil || slices.Contains(b.expanding, alias.Alias) {
		return b.refuse(kindLimit, alias, "an alias refers to itself, and this cycle would expand past any limit; write the values out")
	}
	b.expanding = append(b.expanding, alias.Alias)
	problem := b.fill(node, alias.Alias, depth)
	b.expanding = b.expanding[:len(b.expanding)-1]
	return problem
}

func (b *treeBuilder) fillScalar(node *Node, from *yqlib.CandidateNode) {
	node.kind, node.text = stringKind, from.Value
	switch from.Tag {
	case "!!null":
		node.kind, node.text = nullKind, ""
	case "!!int", "!!float":
		node.kind = numberKind
	case "!!bool":
		node.kind, node.text = boolKind, strings.ToLower(from.Value)
	}
	if value := oldBoolean(from.Value); value != "" && from.Style == 0 {
		node.kind, node.text = boolKind, value
	}
	if from.Style == yqlib.LiteralStyle {
		node.ensureExtra().indent = b.blockIndent(from.Line)
	}
}

// oldBoolean gives what Kubernetes, which reads YAML 1.1, makes of an unquoted word, or "".
func oldBoolean(word string) string {
	switch word {
	case "yes", "Yes", "YES", "on", "On", "ON":
		return "true"
	case "no", "No", "NO", "off", "Off", "OFF":
		return "false"
	}
	return ""
}

// blockIndent measures the first line of the literal block whose header is on the given line.
func (b *treeBuilder) blockIndent(header int) int32 {
	if b.lines == nil {
		b.lines = bytes.Split(b.source, []byte("\n"))
	}
	for _, line := range b.lines[min(header, len(b.lines)):] {
		if len(bytes.TrimSpace(line)) > 0 {
			return int32(len(line) - len(bytes.TrimLeft(line, " ")))
		}
	}
	return 0
}

func (b *treeBuilder) fillList(node *Node, from *yqlib.CandidateNode, depth int) *Problem {
	node.kind = listKind
	items := make([]Node, len(from.Content))
	node.children = make([]*Node, len(items))
	for i := range items {
		items[i] = Node{parent: node, index: int32(i)}
		node.children[i] = &items[i]
		if problem := b.fill(&items[i], from.Content[i], depth+1); problem != nil {
			return problem
		}
	}
	return nil
}

func (b *treeBuilder) fillMap(node *Node, from *yqlib.CandidateNode, depth int) *Problem {
	node.kind = mapKind
	values := make([]Node, len(from.Content)/2)
	node.children = make([]*Node, 0, len(values))
	seen := make(map[string]int32, len(values))
	var merged []*Node
	for i := range values {
		key, value := from.Content[2*i], &values[i]
		if key.Kind == yqlib.AliasNode && key.Alias != nil {
			key = key.Alias
		}
		if problem := b.checkKey(key, seen); problem != nil {
			return problem
		}
		*value = Node{parent: node, key: key.Value, index: -1}
		value.keyLine, value.keyColumn = b.place(key)
		if problem := b.fill(value, from.Content[2*i+1], depth+1); problem != nil {
			return problem
		}
		switch {
		case key.Value != "<<" || key.Style != 0 && key.Tag != "!!merge":
			seen[key.Value] = value.keyLine
			node.children = append(node.children, value)
		case value.IsList():
			merged = append(merged, value.children...)
		default:
			merged = append(merged, value)
		}
	}
	// The map's own keys win over merged ones, and an earlier merge over a later one.
	for _, source := range merged {
		if !source.IsMap() {
			return b.refuse(kindParse, from, "a merge key (<<) must name a map or a list of maps")
		}
		for _, child := range source.children {
			if _, taken := seen[child.key]; !taken {
				seen[child.key], child.parent = child.keyLine, node
				node.children = append(node.children, child)
			}
		}
	}
	return nil
}

func (b *treeBuilder) checkKey(key *yqlib.CandidateNode, seen map[string]int32) *Problem {
	firstLine, repeated := seen[key.Value]
	switch {
	case key.Kind != yqlib.ScalarNode: // how YAML reads an unquoted {{ .value }}
		return b.refuse(kindParse, key, unrenderedTemplate)
	case strings.HasPrefix(key.Value, "\ufeff"):
		return b.refuse(kindParse, key, "a byte order mark (BOM) stands in mid-stream, as when files are joined; remove it, or name the files one by one")
	case key.Style == 0 && strings.HasPrefix(key.Value, "//"):
		return b.refuse(kindParse, key, "JSON has no // comments; remove this one")
	case repeated:
		return b.refuse(kindParse, key, duplicateKeyMessage(key.Value, firstLine))
	}
	return nil
}
