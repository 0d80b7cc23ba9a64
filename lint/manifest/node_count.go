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

// countNodes returns an estimate of the nodes in a text.
func countNodes(text []byte) int {
	c := nodeCounter{text: text, parent: -1}
	for c.offset < len(c.text) {
		c.step()
	}
	return c.nodes
}

// at returns the byte at an offset, or a line break past the end.
func (c *nodeCounter) at(offset int) byte {
	if offset < len(c.text) {
		return c.text[offset]
	}
	return '\n'
}

func isBreakByte(b byte) bool { return b == '\n' || b == '\r' }
func isBlankByte(b byte) bool { return b == ' ' || b == '\t' || isBreakByte(b) }

func isFlowByte(b byte) bool { return b == ',' || b == '[' || b == ']' || b == '{' || b == '}' }

// isIndicatorByte reports whether a byte starts an item, a key or a value if a blank follows it.
func isIndicatorByte(b byte) bool { return b == '-' || b == '?' || b == ':' }

// step moves over one token.
func (c *nodeCounter) step() {
	b := c.text[c.offset]
	column := c.offset - c.lineStart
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
		c.passColon(column)
	case isFlowByte(b):
		c.passFlowByte(b)
	case column == 0 && startsWithWord(c.text[c.offset:], "---"):
		c.offset += len("---")
		c.nodes++
		c.parent = -1
	case isIndicatorByte(b) && isBlankByte(c.at(c.offset+1)):
		c.offset++
		c.nodes++
		c.parent = column
	case b == '&' || b == '!':
		c.skipAnchorOrTag()
	case (b == '|' || b == '>') && c.brackets == 0:
		c.skipLine()
		c.skipDeeperLines()
	default:
		c.skipPlain()
		isKey := c.passColon(column)
		if !isKey && c.brackets == 0 && c.parent >= 0 {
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

// passColon moves over the colon after a scalar that began in this column, and reports whether there is one, which makes the scalar a key.
func (c *nodeCounter) passColon(column int) bool {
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

func (c *nodeCounter) skipAnchorOrTag() {
	for !isBlankByte(c.at(c.offset)) && !isFlowByte(c.at(c.offset)) {
		c.offset++
	}
}

func (c *nodeCounter) skipLine() {
	for !isBreakByte(c.at(c.offset)) {
		c.offset++
	}
}

// skipQuoted moves over a quoted string. It reads a doubled single quote as the start of another string, which counts the same.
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

// skipPlain moves over the first line of a scalar that has no quotes.
func (c *nodeCounter) skipPlain() {
	for c.offset++; c.offset < len(c.text); c.offset++ {
		b := c.text[c.offset]
		endsKey := b == ':' && isBlankByte(c.at(c.offset+1))
		startsComment := b == '#' && isBlankByte(c.text[c.offset-1])
		endsItem := c.brackets > 0 && isFlowByte(b)
		if isBreakByte(b) || endsKey || startsComment || endsItem {
			return
		}
	}
}

// skipDeeperLines moves from the end of a line over those that continue its value.
func (c *nodeCounter) skipDeeperLines() {
	for c.offset < len(c.text) {
		next := c.text[c.offset+1:]
		indent := len(next) - len(bytes.TrimLeft(next, " "))
		isEmpty := isBreakByte(c.at(c.offset + 1 + indent))
		if !isEmpty && indent <= max(c.parent, 0) {
			return
		}
		c.offset++
		c.skipLine()
	}
}
