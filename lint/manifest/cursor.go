package manifest

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
)

// A cursor finds where values end, which the decoder does not say. It reads text that has been
// decoded already, and so is valid, and it only ever moves forward.
type cursor struct {
	rest []byte
	at   point
}

const endOfText = -1

func newCursor(text []byte, linesBefore int32) cursor {
	return cursor{rest: text, at: point{linesBefore + 1, 1}}
}

func (c *cursor) peek() rune {
	if len(c.rest) == 0 {
		return endOfText
	}
	r, _ := utf8.DecodeRune(c.rest)
	return r
}

func (c *cursor) next() rune {
	if len(c.rest) == 0 {
		return endOfText
	}
	r, size := utf8.DecodeRune(c.rest)
	c.rest = c.rest[size:]
	c.at.column++
	if r == '\r' {
		c.rest = bytes.TrimPrefix(c.rest, []byte("\n"))
	}
	if isLineBreak(r) {
		c.at = point{c.at.line + 1, 1}
	}
	return r
}

func isLineBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' || isLineBreak(r) }

func (c *cursor) skipWhile(holds func(rune) bool) {
	for len(c.rest) > 0 && holds(c.peek()) {
		c.next()
	}
}

func (c *cursor) seek(to point) {
	for len(c.rest) > 0 && (c.at.line < to.line || c.at.line == to.line && c.at.column < to.column) {
		c.next()
	}
}

// pass moves over a text that has no escapes, however its lines are folded and indented.
func (c *cursor) pass(text string) {
	if len(text) <= len(c.rest) && string(c.rest[:len(text)]) == text && strings.IndexFunc(text, isLineBreak) < 0 {
		c.rest = c.rest[len(text):]
		c.at.column += int32(utf8.RuneCountInString(text))
		return
	}
	for _, r := range text {
		if !isBlank(r) {
			c.skipWhile(isBlank)
			c.next()
		}
	}
}

func (c *cursor) skipLine() { c.skipWhile(func(r rune) bool { return !isLineBreak(r) }) }

func (c *cursor) skipBlanksAndComments() {
	c.skipWhile(isBlank)
	for c.peek() == '#' {
		c.skipLine()
		c.skipWhile(isBlank)
	}
}

// open moves from a value's start past its anchor and its tag, and reports whether a bracket opens it.
func (c *cursor) open(value *yqlib.CandidateNode) (bracketed bool) {
	isFlow := value.Style&yqlib.FlowStyle != 0
	if value.Kind != yqlib.ScalarNode && !isFlow {
		return false // an anchor here may be its first key's
	}
	isEmpty := !isFlow && value.Value == "" && value.Style&^yqlib.TaggedStyle == 0
	for c.peek() == '&' || c.peek() == '!' {
		c.skipWhile(func(r rune) bool { return !isBlank(r) && !strings.ContainsRune(",[]{}", r) })
		if !isEmpty {
			c.skipBlanksAndComments()
		}
	}
	// The map in [a: b] has no brackets of its own.
	return isFlow && (c.peek() == '[' || c.peek() == '{')
}

// finish moves to the end of a value, whose children it has passed already.
func (c *cursor) finish(value *yqlib.CandidateNode, bracketed bool) extent {
	var found extent
	switch {
	case bracketed:
		c.closeBracket()
	case value.Kind != yqlib.ScalarNode:
	case value.Style&(yqlib.SingleQuotedStyle|yqlib.DoubleQuotedStyle) != 0:
		c.passQuoted()
	case value.Style&(yqlib.LiteralStyle|yqlib.FoldedStyle) != 0:
		indent := c.passBlock(value.Value)
		if value.Style == yqlib.LiteralStyle {
			found.indent = indent
		}
	default:
		c.pass(value.Value)
	}
	found.end = c.at
	return found
}

func (c *cursor) closeBracket() {
	for {
		c.skipBlanksAndComments()
		if r := c.next(); r == ']' || r == '}' || r == endOfText {
			return
		}
	}
}

func (c *cursor) passQuoted() {
	quote := c.next()
	for {
		r := c.next()
		startsEscape := quote == '"' && r == '\\' || quote == '\'' && r == '\'' && c.peek() == '\''
		if startsEscape {
			c.next()
		} else if r == quote || r == endOfText {
			return
		}
	}
}

// passBlock moves over a block scalar, and gives the indentation of its first line.
func (c *cursor) passBlock(text string) (indent int32) {
	text = strings.TrimFunc(text, isBlank)
	if text == "" {
		c.skipWhile(func(r rune) bool { return !isBlank(r) })
		return 0
	}
	c.skipLine()
	c.skipWhile(isBlank)
	indent = c.at.column - 1
	c.pass(text)
	return indent
}
