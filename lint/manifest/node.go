// Package manifest turns paths into read-only objects that keep their positions.
//
// Credentials are replaced while a file is loaded, so text taken from a [Node] is safe to show.
package manifest

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

type nodeKind uint8

const (
	absentKind nodeKind = iota
	nullKind
	stringKind
	numberKind
	boolKind
	mapKind
	listKind
)

// A Node is one value of a document. Looking up what is not there gives a node that is not set,
// never nil: it still has a path, and the position of its nearest ancestor.
type Node struct {
	parent   *Node
	children []*Node
	key      string // empty in a list
	text     string
	extra    *nodeExtra

	line, column       int32
	keyLine, keyColumn int32
	index              int32 // -1 in a map
	kind               nodeKind
	computed           bool // carries a tag such as CloudFormation's !Ref
}

// nodeExtra holds what few nodes need, to keep the others small.
type nodeExtra struct {
	file     string // on the root of an object
	secret   string // the text before redaction
	embedded *Node  // the document inside a string, if loading had to parse it
	indent   int32  // of a literal block's lines; 0 for other styles
}

func (n *Node) ensureExtra() *nodeExtra {
	if n.extra == nil {
		n.extra = &nodeExtra{}
	}
	return n.extra
}

// IsSet reports whether the value is there and is not null.
func (n *Node) IsSet() bool { return n.kind > nullKind }

// IsMap reports whether the value is a mapping.
func (n *Node) IsMap() bool { return n.kind == mapKind }

// IsList reports whether the value is a sequence.
func (n *Node) IsList() bool { return n.kind == listKind }

// IsScalar reports whether the value is a string, a number or a boolean.
func (n *Node) IsScalar() bool { return n.IsSet() && n.kind < mapKind }

// IsEmpty reports whether the value holds nothing but nulls and empty strings.
func (n *Node) IsEmpty() bool {
	for _, child := range n.children {
		if !child.IsEmpty() {
			return false
		}
	}
	return n.text == ""
}

// Text is a scalar as it was typed, and empty for anything else.
func (n *Node) Text() string { return n.text }

// Int is the scalar as an integer, if it is one.
func (n *Node) Int() (int, bool) {
	value, err := strconv.Atoi(n.text)
	return value, err == nil
}

// Name is the node's key in its map.
func (n *Node) Name() string { return n.key }

// Children are the values of a map or the items of a list, in file order. Do not change the slice.
func (n *Node) Children() []*Node { return n.children }

// Items are the items of a list, and nothing for any other value. Do not change the slice.
func (n *Node) Items() []*Node {
	if n.kind != listKind {
		return nil
	}
	return n.children
}

// Key looks up one map key, which may hold dots.
func (n *Node) Key(key string) *Node {
	if child := n.child(key); child != nil {
		return child
	}
	return &Node{parent: n, key: key, index: -1}
}

func (n *Node) child(key string) *Node {
	if n.kind == mapKind {
		for _, child := range n.children {
			if child.key == key {
				return child
			}
		}
	}
	return nil
}

func (n *Node) textOf(key string) string {
	if child := n.child(key); child != nil {
		return child.text
	}
	return ""
}

func (n *Node) item(index int) *Node {
	if items := n.Items(); index >= 0 && index < len(items) {
		return items[index]
	}
	return &Node{parent: n, index: int32(index)}
}

// Get follows a path such as "spec.subnet.filters[0].name".
func (n *Node) Get(path string) *Node {
	for path != "" {
		end := 0
		for end < len(path) && path[end] != '.' && (end == 0 || path[end] != '[') {
			end++
		}
		if step := path[:end]; strings.HasPrefix(step, "[") {
			index, _ := strconv.Atoi(strings.Trim(step, "[]"))
			n = n.item(index)
		} else if step != "" {
			n = n.Key(step)
		}
		path = strings.TrimPrefix(path[end:], ".")
	}
	return n
}

// All is Get for a path in which "[]" stands for every item of a list. It returns the values that are set.
func (n *Node) All(path string) []*Node {
	head, rest, many := strings.Cut(path, "[]")
	found := n.Get(head)
	if !many {
		if found.IsSet() {
			return []*Node{found}
		}
		return nil
	}
	var all []*Node
	for _, item := range found.Items() {
		all = append(all, item.All(rest)...)
	}
	return all
}

// IsUnknown reports whether the value is, or lies under, a placeholder, a mask or a redaction.
func (n *Node) IsUnknown() bool {
	for n.kind == absentKind && n.parent != nil {
		n = n.parent
	}
	return n.computed || n.kind == stringKind && isPlaceholder(n.text)
}

// HasTag reports whether a function computes the value, as with CloudFormation's !Sub.
func (n *Node) HasTag() bool { return n.computed }

var placeholderPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$[{(A-Z]|\{\{|%\{|<[\w .-]+>|^(?:(?:subnet|ami|sg|vpc)-0?)?(?:x{3,}|X{3,})$`)
})

func isPlaceholder(text string) bool {
	suspect := strings.ContainsAny(text, "${<") || strings.HasSuffix(text, "xxx") || strings.HasSuffix(text, "XXX")
	return suspect && placeholderPattern().MatchString(text)
}

// A Position is a place in a file. Line and Column count from 1, and are 0 when unknown.
type Position struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// Place gives file:line:column, leaving out what is unknown.
func (p Position) Place() string {
	text := p.File
	for _, number := range []int{p.Line, p.Column} {
		if number > 0 {
			text += ":" + strconv.Itoa(number)
		}
	}
	return text
}

// Position is where the value starts.
func (n *Node) Position() Position {
	for n.line == 0 && n.parent != nil {
		n = n.parent
	}
	return Position{n.root().fileName(), int(n.line), int(n.column)}
}

// KeyPosition is where the value's key starts.
func (n *Node) KeyPosition() Position {
	position := n.Position()
	if n.keyLine > 0 {
		position.Line, position.Column = int(n.keyLine), int(n.keyColumn)
	}
	return position
}

func (n *Node) root() *Node {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

func (n *Node) fileName() string {
	if n.extra == nil {
		return ""
	}
	return n.extra.file
}

// Path is a yq expression that selects the node in its object.
func (n *Node) Path() string {
	path := n.path()
	if !strings.HasPrefix(path, ".") {
		path = "." + path
	}
	return strings.ReplaceAll(path, "| from_yaml[", "| from_yaml | .[")
}

func (n *Node) path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.isEmbeddedRoot():
		return n.parent.path() + " | from_yaml"
	case n.index >= 0:
		return n.parent.path() + "[" + strconv.Itoa(int(n.index)) + "]"
	case !isPlainKey(n.key):
		return n.parent.path() + "[" + strconv.Quote(n.key) + "]"
	case n.parent.isEmbeddedRoot():
		return n.parent.path() + " | ." + n.key
	}
	return n.parent.path() + "." + n.key
}

func (n *Node) isEmbeddedRoot() bool {
	return n.IsSet() && n.parent != nil && n.parent.kind == stringKind
}

func isPlainKey(key string) bool {
	for i, r := range key {
		letter := r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		if !letter && (i == 0 || r < '0' || r > '9') {
			return false
		}
	}
	return key != ""
}
