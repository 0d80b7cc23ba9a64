package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
)

var tooDeep = fmt.Sprintf("values are nested past the depth limit of %d", maxDepth)

// treeBuilder copies yqlib's nodes into our own, which are a third of the size and cannot change
// when read. It expands aliases and merge keys, and refuses what yqlib lets through.
type treeBuilder struct {
	reading
	cursor cursor
	// firstLineShift is the width of what was put before the source.
	firstLineShift int
	expanding      []*yqlib.CandidateNode
	// The cursor passes each value once, so the extents under an anchor are kept for its aliases.
	anchored    map[*yqlib.CandidateNode]extent
	openAnchors int
}

// An extent is what the decoder does not say of a value's place.
type extent struct {
	end    point
	indent int32 // of a literal block's lines
}

func (b *treeBuilder) startOf(at *yqlib.CandidateNode) point {
	start := point{b.linesBefore + int32(at.Line), int32(at.Column)}
	if at.Line == 1 {
		start.column -= int32(b.firstLineShift)
	}
	return start
}

func (b *treeBuilder) refuse(kind ProblemKind, at *yqlib.CandidateNode, message string) *Problem {
	return &Problem{Kind: kind, Position: b.startOf(at).in(""), Message: message}
}

func (b *treeBuilder) fill(node *Node, from *yqlib.CandidateNode, depth int) *Problem {
	if depth > maxDepth {
		return b.refuse(ProblemLimit, from, tooDeep)
	}
	if from.Kind == yqlib.AliasNode {
		return b.expand(node, from, depth)
	}
	node.start = b.startOf(from)
	node.computed = strings.HasPrefix(from.Tag, "!") && !strings.HasPrefix(from.Tag, "!!")
	node.aliased = len(b.expanding) > 0
	if node.aliased {
		return b.fillCopy(node, from, depth)
	}
	return b.fillOriginal(node, from, depth)
}

func (b *treeBuilder) fillOriginal(node *Node, from *yqlib.CandidateNode, depth int) *Problem {
	if from.Anchor != "" {
		b.openAnchors++
		defer func() { b.openAnchors-- }()
	}
	b.cursor.seek(node.start)
	bracketed := b.cursor.open(from)
	if problem := b.fillContent(node, from, depth); problem != nil {
		return problem
	}
	found := b.cursor.finish(from, bracketed)
	node.setExtent(found)
	if b.openAnchors > 0 {
		if b.anchored == nil {
			b.anchored = map[*yqlib.CandidateNode]extent{}
		}
		b.anchored[from] = found
	}
	return nil
}

func (b *treeBuilder) fillCopy(node *Node, from *yqlib.CandidateNode, depth int) *Problem {
	// A long string costs as much to read as many nodes.
	b.aliasBudget -= 1 + len(from.Value)/256
	if b.aliasBudget < 0 {
		return b.refuse(ProblemLimit, from, fmt.Sprintf("aliases expand past the limit of %d nodes; write the values out", maxAliasNodes))
	}
	// The anchor of a key has no extent on record.
	node.setExtent(cmp.Or(b.anchored[from], extent{end: node.start}))
	return b.fillContent(node, from, depth)
}

func (n *Node) setExtent(e extent) {
	n.end = e.end
	if e.indent > 0 {
		n.ensureExtra().indent = e.indent
	}
}

func (b *treeBuilder) fillContent(node *Node, from *yqlib.CandidateNode, depth int) *Problem {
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
		return b.refuse(ProblemLimit, alias, "an alias refers to itself, and this cycle would expand past any limit; write the values out")
	}
	if len(b.expanding) == 0 {
		b.cursor.seek(b.startOf(alias))
		b.cursor.pass("*" + alias.Value)
	}
	b.expanding = append(b.expanding, alias.Alias)
	problem := b.fill(node, alias.Alias, depth)
	b.expanding = b.expanding[:len(b.expanding)-1]
	return problem
}

// fillScalar does not take the decoder's word for a type, since that reads YAML 1.2.
func (b *treeBuilder) fillScalar(node *Node, from *yqlib.CandidateNode) {
	node.kind, node.text = stringKind, from.Value
	isPlain := from.Style == 0
	isTyped := slices.Contains([]string{"!!null", "!!int", "!!float", "!!bool"}, from.Tag)
	if !isPlain && !isTyped {
		return
	}
	switch typ, meaning := ResolveScalar(from.Value); typ {
	case NullType:
		node.kind, node.text = nullKind, ""
	case NumberType:
		node.kind = numberKind
	case BoolType:
		if len(from.Value) > 1 || !b.lettersAreText {
			node.kind, node.text = boolKind, meaning
		}
	case StringType:
	}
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
		*value = Node{parent: node, key: key.Value, keyStart: b.startOf(key), index: -1}
		if problem := b.fill(value, from.Content[2*i+1], depth+1); problem != nil {
			return problem
		}
		isMerge := key.Value == "<<" && (key.Style == 0 || key.Tag == "!!merge")
		switch {
		case !isMerge:
			seen[key.Value] = value.keyStart.line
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
			return b.refuse(ProblemParse, from, "a merge key (<<) must name a map or a list of maps")
		}
		for _, child := range source.children {
			if _, taken := seen[child.key]; !taken {
				seen[child.key] = child.keyStart.line
				child.parent = node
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
		return b.refuse(ProblemParse, key, unrenderedTemplate)
	case strings.HasPrefix(key.Value, "\ufeff"):
		return b.refuse(ProblemParse, key, "a byte order mark (BOM) stands in mid-stream, as when files are joined; remove it, or name the files one by one")
	case key.Style == 0 && strings.HasPrefix(key.Value, "//"):
		return b.refuse(ProblemParse, key, "JSON has no // comments; remove this one")
	case repeated:
		return b.refuse(ProblemParse, key, duplicateKeyMessage(key.Value, firstLine))
	}
	return nil
}
