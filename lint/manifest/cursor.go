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
	return cursor{rest: text, at: point{line: linesBefore + 1, column: 1}}
}

func (c *cursor) peek() rune {
	if len(c.rest) == 0 {
		return endOfText
	}
	r, _ := utf8.DecodeRune(c.rest)
	return r
}

// next moves over one character, or over CR LF, and returns it.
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
		c.at = point{line: c.at.line + 1, column: 1}
	}
	return r
}

func isLineBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' || isLineBreak(r) }

func (c *cursor) skipBlanks() {
	for isBlank(c.peek()) {
		c.next()
	}
}

// skipWord moves to the next blank, or to the next of some other characters.
func (c *cursor) skipWord(delimiters string) {
	for len(c.rest) > 0 && !isBlank(c.peek()) && !strings.ContainsRune(delimiters, c.peek()) {
		c.next()
	}
}

func (c *cursor) seek(to point) {
	for len(c.rest) > 0 && c.at.isBefore(to) {
		c.next()
	}
}

// pass moves over a text that has no escapes, however its lines are folded and indented.
func (c *cursor) pass(text string) {
	isVerbatim := len(text) <= len(c.rest) && string(c.rest[:len(text)]) == text
	if isVerbatim && !strings.ContainsFunc(text, isLineBreak) {
		c.rest = c.rest[len(text):]
		c.at.column += int32(utf8.RuneCountInString(text))
		return
	}
	for _, r := range text {
		if !isBlank(r) {
			c.skipBlanks()
			c.next()
		}
	}
}

func (c *cursor) skipLine() {
	for len(c.rest) > 0 && !isLineBreak(c.peek()) {
		c.next()
	}
}

func (c *cursor) skipBlanksAndComments() {
	c.skipBlanks()
	for c.peek() == '#' {
		c.skipLine()
		c.skipBlanks()
	}
}

// open moves from a value's start past its anchor and its tag, and reports whether a bracket opens it.
func (c *cursor) open(value *yqlib.CandidateNode) (bracketed bool) {
	isFlow := value.Style&yqlib.FlowStyle != 0
	if value.Kind != yqlib.ScalarNode && !isFlow {
		return false // an anchor here may be its first key's
	}
	isPlain := value.Style&^yqlib.TaggedStyle == 0
	isEmpty := isPlain && value.Value == ""
	for c.peek() == '&' || c.peek() == '!' {
		c.skipWord(",[]{}")
		if !isEmpty {
			c.skipBlanksAndComments()
		}
	}
	// The map in [a: b] has no brackets of its own.
	return isFlow && (c.peek() == '[' || c.peek() == '{')
}

// finish moves to the end of a value, whose children it has passed already.
func (c *cursor) finish(value *yqlib.CandidateNode, bracketed bool) extent {
	if bracketed {
		c.closeBracket()
		return extent{end: c.at}
	}
	// A map or a list in block style ends with its last child.
	if value.Kind != yqlib.ScalarNode {
		return extent{end: c.at}
	}
	switch {
	case value.Style&(yqlib.SingleQuotedStyle|yqlib.DoubleQuotedStyle) != 0:
		c.passQuoted()
	case value.Style&(yqlib.LiteralStyle|yqlib.FoldedStyle) != 0:
		indent := c.passBlock(value.Value)
		if value.Style == yqlib.LiteralStyle {
			return extent{end: c.at, indent: indent}
		}
	default:
		c.pass(value.Value)
	}
	return extent{end: c.at}
}

func (c *cursor) closeBracket() {
	for {
		c.skipBlanksAndComments()
		switch c.next() {
		case ']', '}', endOfText:
			return
		}
	}
}

func (c *cursor) passQuoted() {
	quote := c.next()
	for {
		r := c.next()
		isBackslashEscape := quote == '"' && r == '\\'
		isDoubledQuote := quote == '\'' && r == quote && c.peek() == quote
		if isBackslashEscape || isDoubledQuote {
			c.next()
		} else if r == quote || r == endOfText {
			return
		}
	}
}

// passBlock moves over a block scalar, and returns the indentation of its first line.
func (c *cursor) passBlock(text string) (indent int32) {
	text = strings.TrimFunc(text, isBlank)
	if text == "" {
		c.skipWord("") // the header, such as |-
		return 0
	}
	c.skipLine()
	c.skipBlanks()
	indent = c.at.column - 1
	c.pass(text)
	return indent
}
