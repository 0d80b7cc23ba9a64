package manifest

import "strconv"

// A Position is a place in a file. Line and Column count from 1, and are 0 when unknown.
type Position struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// Place returns file:line:column, leaving out what is unknown.
func (p Position) Place() string {
	text := p.File
	for _, number := range []int{p.Line, p.Column} {
		if number > 0 {
			text += ":" + strconv.Itoa(number)
		}
	}
	return text
}

// A point is a [Position] without the file, which a node gets from its root. Its zero value is unknown.
type point struct{ line, column int32 }

func (p point) in(file string) Position {
	return Position{File: file, Line: int(p.line), Column: int(p.column)}
}

func (p point) isBefore(other point) bool {
	if p.line != other.line {
		return p.line < other.line
	}
	return p.column < other.column
}

// Position returns where the value starts.
func (n *Node) Position() Position { return n.nearestPositioned().start.in(n.fileName()) }

// End returns the position just after the value's last character, its closing quote or bracket included.
func (n *Node) End() Position { return n.nearestPositioned().end.in(n.fileName()) }

// KeyPosition returns where the value's key starts.
func (n *Node) KeyPosition() Position {
	if n.keyStart.line == 0 {
		return n.Position()
	}
	return n.keyStart.in(n.fileName())
}

// IsAliased reports whether the value came through an alias or a merge key. Its position is then
// its anchor's, and an edit there changes other values too.
func (n *Node) IsAliased() bool {
	for ; n != nil; n = n.parent {
		if n.aliased {
			return true
		}
	}
	return false
}

// nearestPositioned returns the node, or else its nearest ancestor that has a position.
func (n *Node) nearestPositioned() *Node {
	for n.start.line == 0 && n.parent != nil {
		n = n.parent
	}
	return n
}

func (n *Node) fileName() string {
	if root := n.root(); root.extra != nil {
		return root.extra.file
	}
	return ""
}

// A Location is a field of an object, with its value and its position. It holds strings and no node,
// since one node would keep its whole file in memory.
type Location struct {
	Object Identity `json:"object,omitzero"`
	// Field is a yq path.
	Field string `json:"field,omitempty"`
	Value string `json:"value,omitempty"`
	// Source is for a report to show under the position.
	Source SourceLine `json:"-"`
	Position
}
