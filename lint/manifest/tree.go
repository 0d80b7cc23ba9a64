package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
)

// A treeBuilder copies yqlib's nodes into our own, which are a third of the size and cannot change
// when read. It expands aliases and merge keys, and rejects what yqlib lets through.
type treeBuilder struct {
	decodeOptions
	cursor cursor
	// firstLineShift is the width of what was put before the source.
	firstLineShift int
	// expanding holds the anchors whose aliases are being expanded, the outermost first.
	expanding []*yqlib.CandidateNode
	// anchored holds the extents of the values under an anchor, for its aliases, since the cursor passes each value once.
	anchored map[*yqlib.CandidateNode]extent
	// openAnchors counts the anchors around the value that is being filled.
	openAnchors int
}

// An extent is the part of a value's position that the decoder does not provide.
type extent struct {
	end    point
	indent int32 // of a literal block's lines
}

func (b *treeBuilder) startOf(at *yqlib.CandidateNode) point {
	start := point{line: b.linesBefore + int32(at.Line), column: int32(at.Column)}
	if at.Line == 1 {
		start.column -= int32(b.firstLineShift)
	}
	return start
}

func (b *treeBuilder) problemAt(kind ProblemKind, at *yqlib.CandidateNode, message string) *Problem {
	return &Problem{Kind: kind, Position: b.startOf(at).in(""), Message: message}
}

// fill copies a decoded value, and all below it, into a node whose parent, key and index are set.
func (b *treeBuilder) fill(node *Node, from *yqlib.CandidateNode, depth int) *Problem {
	if depth > maxDepth {
		return b.problemAt(ProblemLimit, from, tooDeep)
	}
	if from.Kind == yqlib.AliasNode {
		return b.expand(node, from, depth)
	}
	node.start = b.startOf(from)
	node.hasTag = strings.HasPrefix(from.Tag, "!") && !strings.HasPrefix(from.Tag, "!!")
	node.aliased = len(b.expanding) > 0
	if node.aliased {
		return b.fillCopy(node, from, depth)
	}
	return b.fillOriginal(node, from, depth)
}

// fillOriginal is fill for a value where it is written. It moves the cursor over the value.
func (b *treeBuilder) fillOriginal(node *Node, from *yqlib.CandidateNode, depth int) *Problem {
	if from.Anchor != "" {
		b.openAnchors++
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
	if from.Anchor != "" {
		b.openAnchors--
	}
	return nil
}

// fillCopy is fill for a value that is reached through an alias. It counts against the alias budget.
func (b *treeBuilder) fillCopy(node *Node, from *yqlib.CandidateNode, depth int) *Problem {
	// A long string costs as much to read as many nodes.
	b.aliasBudget -= 1 + len(from.Value)/256
	if b.aliasBudget < 0 {
		message := fmt.Sprintf("YAML aliases expand beyond the limit of %d nodes; replace them with their values", maxAliasNodes)
		return b.problemAt(ProblemLimit, from, message)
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

// expand fills a node with the value that an alias refers to.
func (b *treeBuilder) expand(node *Node, alias *yqlib.CandidateNode, depth int) *Problem {
	if alias.Alias == nil || slices.Contains(b.expanding, alias.Alias) {
		return b.problemAt(ProblemLimit, alias,
			"a YAML alias refers to itself, and this cycle would expand without limit; replace the alias with a value")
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

// fillScalar works out a scalar's type itself, since the decoder reads YAML 1.2 and Kubernetes reads YAML 1.1.
func (b *treeBuilder) fillScalar(node *Node, from *yqlib.CandidateNode) {
	node.kind = stringKind
	node.text = from.Value
	isPlain := from.Style == 0
	isTyped := slices.Contains([]string{"!!null", "!!int", "!!float", "!!bool"}, from.Tag)
	isLetter := len(from.Value) == 1
	if !isPlain && !isTyped {
		return
	}
	typ, canonical := ResolveScalar(from.Value)
	switch typ {
	case NullType:
		node.kind = nullKind
		node.text = ""
	case NumberType:
		node.kind = numberKind
	case BoolType:
		if isLetter && b.lettersAreText {
			return
		}
		node.kind = boolKind
		node.text = canonical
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
	// keyLines has the line of each key so far.
	keyLines := make(map[string]int32, len(values))
	var merged []*Node
	for i := range values {
		// Content holds the keys and the values in turn.
		key := from.Content[2*i]
		value := &values[i]
		if key.Kind == yqlib.AliasNode && key.Alias != nil {
			key = key.Alias
		}
		if problem := b.checkKey(key, keyLines); problem != nil {
			return problem
		}
		*value = Node{parent: node, key: key.Value, keyStart: b.startOf(key), index: noIndex}
		if problem := b.fill(value, from.Content[2*i+1], depth+1); problem != nil {
			return problem
		}
		isMerge := key.Value == "<<" && (key.Style == 0 || key.Tag == "!!merge")
		switch {
		case !isMerge:
			keyLines[key.Value] = value.keyStart.line
			node.children = append(node.children, value)
		case value.IsList():
			merged = append(merged, value.children...)
		default:
			merged = append(merged, value)
		}
	}
	for _, source := range merged {
		if !source.IsMap() {
			return b.problemAt(ProblemParse, from, "a merge key (<<) must refer to a map or a list of maps")
		}
		node.merge(source, keyLines)
	}
	return nil
}

// merge moves into a map the entries of another whose keys are not yet in keyLines.
// So the map's own keys win over merged ones, and an earlier merge wins over a later one.
func (n *Node) merge(source *Node, keyLines map[string]int32) {
	for _, child := range source.children {
		if _, taken := keyLines[child.key]; !taken {
			keyLines[child.key] = child.keyStart.line
			child.parent = n
			n.children = append(n.children, child)
		}
	}
}

// checkKey returns a problem for a key that is repeated, or that shows the text to be something other than YAML.
func (b *treeBuilder) checkKey(key *yqlib.CandidateNode, keyLines map[string]int32) *Problem {
	firstLine, repeated := keyLines[key.Value]
	switch {
	case key.Kind != yqlib.ScalarNode: // how YAML reads an unquoted {{ .value }}
		return b.problemAt(ProblemParse, key, unrenderedTemplate)
	case strings.HasPrefix(key.Value, "\ufeff"):
		return b.problemAt(ProblemParse, key,
			"there is a byte order mark (BOM) in the middle of the input; remove it, or pass concatenated files separately")
	case key.Style == 0 && strings.HasPrefix(key.Value, "//"):
		return b.problemAt(ProblemParse, key, "JSON does not allow // comments; remove this one")
	case repeated:
		return b.problemAt(ProblemParse, key, duplicateKeyMessage(key.Value, firstLine))
	}
	return nil
}
