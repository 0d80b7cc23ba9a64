package manifest

import "bytes"

// A nodeCounter estimates a text's nodes without decoding it, from the punctuation that starts
// one. It steps over strings and comments, whatever they hold.
type nodeCounter struct {
	text      []byte
	offset    int
	lineStart int
	brackets  int // that are open
	// parent is the column of the key or the dash whose value comes next. Deeper lines continue that value.
	parent int
	nodes  int
}

func countNodes(text []byte) int {
	c := nodeCounter{text: text, parent: -1}
	for c.offset < len(c.text) {
		c.step()
	}
	return c.nodes
}

func (c *nodeCounter) at(offset int) byte {
	if offset < len(c.text) {
		return c.text[offset]
	}
	return '\n'
}

func isBreakByte(b byte) bool { return b == '\n' || b == '\r' }
func isBlankByte(b byte) bool { return b == ' ' || b == '\t' || isBreakByte(b) }

func isFlowByte(b byte) bool { return b == ',' || b == '[' || b == ']' || b == '{' || b == '}' }

// step moves over one token.
func (c *nodeCounter) step() {
	b, column := c.text[c.offset], c.offset-c.lineStart
	switch {
	case isBlankByte(b):
		c.offset++
		if isBreakByte(b) {
			c.lineStart = c.offset
		}
	case b == '#':
		c.skipLine()
	case b == '"' || b == '\'':
		c.skipQuoted(b)
		c.noteKey(column)
	case isFlowByte(b):
		c.passFlowByte(b)
	case column == 0 && startsWithWord(c.text[c.offset:], "---"):
		c.offset += len("---")
		c.nodes++
		c.parent = -1
	case (b == '-' || b == '?' || b == ':') && isBlankByte(c.at(c.offset+1)):
		c.offset++
		c.nodes++
		c.parent = column
	case b == '&' || b == '!':
		c.skipWhile(func(b byte) bool { return !isBlankByte(b) && !isFlowByte(b) })
	case (b == '|' || b == '>') && c.brackets == 0:
		c.skipLine()
		c.skipDeeperLines()
	default:
		c.skipPlain()
		if !c.noteKey(column) && c.brackets == 0 && c.parent >= 0 {
			c.skipLine()
			c.skipDeeperLines()
		}
	}
}

func (c *nodeCounter) passFlowByte(b byte) {
	c.offset++
	switch b {
	case '[', '{':
		c.brackets++
		c.nodes++
	case ']', '}':
		c.brackets = max(0, c.brackets-1)
	default:
		c.nodes++
	}
}

// noteKey reports whether the scalar that has just ended, and began in this column, is a key.
func (c *nodeCounter) noteKey(column int) bool {
	if c.at(c.offset) != ':' {
		return false
	}
	c.offset++
	if c.brackets == 0 { // inside brackets, the commas are counted
		c.nodes++
		c.parent = column
	}
	return true
}

func (c *nodeCounter) skipWhile(holds func(byte) bool) {
	for c.offset < len(c.text) && holds(c.text[c.offset]) {
		c.offset++
	}
}

func (c *nodeCounter) skipLine() { c.skipWhile(func(b byte) bool { return !isBreakByte(b) }) }

// skipQuoted reads two single quotes as two strings, which counts the same.
func (c *nodeCounter) skipQuoted(quote byte) {
	c.offset++
	for c.offset < len(c.text) && c.text[c.offset] != quote {
		if c.text[c.offset] == '\\' && quote == '"' {
			c.offset++
		}
		c.offset++
	}
	c.offset++
}

func (c *nodeCounter) skipPlain() {
	for c.offset++; c.offset < len(c.text); c.offset++ {
		b := c.text[c.offset]
		endsKey := b == ':' && isBlankByte(c.at(c.offset+1))
		startsComment := b == '#' && isBlankByte(c.text[c.offset-1])
		if isBreakByte(b) || endsKey || startsComment || c.brackets > 0 && isFlowByte(b) {
			return
		}
	}
}

// skipDeeperLines moves from the end of a line over those that continue its value.
func (c *nodeCounter) skipDeeperLines() {
	for c.offset < len(c.text) {
		next := c.text[c.offset+1:]
		indent := len(next) - len(bytes.TrimLeft(next, " "))
		if indent <= max(c.parent, 0) && !isBreakByte(c.at(c.offset+1+indent)) {
			return
		}
		c.offset++
		c.skipLine()
	}
}
