package edit

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A fileText is the text of a file, in which it finds the byte offsets of nodes, lines and comments.
type fileText struct {
	body       []byte
	lineStarts []int
	isJSON     bool
}

func newFileText(body []byte, isJSON bool) fileText {
	t := fileText{body: body, lineStarts: []int{0}, isJSON: isJSON}
	for at, r := range string(body) {
		switch r {
		case '\n', '\u0085', '\u2028', '\u2029':
			t.lineStarts = append(t.lineStarts, at+utf8.RuneLen(r))
		case '\r':
			if !bytes.HasPrefix(body[at:], []byte("\r\n")) {
				t.lineStarts = append(t.lineStarts, at+1)
			}
		}
	}
	return t
}

// offset converts a line and a column to a byte offset.
func (t fileText) offset(p manifest.Position) int {
	if p.Line < 1 || p.Line > len(t.lineStarts) {
		return len(t.body)
	}
	at := t.lineStarts[p.Line-1]
	for range p.Column - 1 {
		_, size := utf8.DecodeRune(t.body[at:])
		at += size
	}
	return at
}

func (t fileText) start(node *manifest.Node) int { return t.offset(node.Position()) }

func (t fileText) end(node *manifest.Node) int { return max(t.start(node), t.offset(node.End())) }

// entryStart returns the offset of a child's key, or of its dash.
func (t fileText) entryStart(parent *manifest.Node, index int) int {
	child := parent.Children()[index]
	if parent.IsMap() || t.isFlow(parent) {
		return t.offset(child.KeyPosition())
	}
	return max(0, bytes.LastIndexByte(t.body[:t.start(child)], '-'))
}

// afterColon returns the offset just after the colon that ends a node's key.
func (t fileText) afterColon(node *manifest.Node) int {
	position := node.KeyPosition()
	position.Column += utf8.RuneCountInString(node.Name())
	keyEnd := t.offset(position)
	return keyEnd + bytes.IndexByte(t.body[keyEnd:], ':') + 1
}

func (t fileText) lineStart(at int) int { return bytes.LastIndexAny(t.body[:at], "\r\n") + 1 }

func (t fileText) lineEnd(at int) int {
	if length := bytes.IndexAny(t.body[at:], "\r\n"); length >= 0 {
		return at + length
	}
	return len(t.body)
}

// breakBefore returns the line break that ends the line above an offset, so that mixed line ends stay as they are.
func (t fileText) breakBefore(at int) string {
	above := t.body[:t.lineStart(at)]
	if len(above) == 0 {
		above = t.body
	}
	for _, ending := range []string{"\r\n", "\r"} {
		if bytes.HasSuffix(above, []byte(ending)) {
			return ending
		}
	}
	return "\n"
}

// startsItsLine reports whether only white space comes before an offset on its line.
func (t fileText) startsItsLine(at int) bool {
	return len(bytes.TrimSpace(t.body[t.lineStart(at):at])) == 0
}

// splice returns a copy of the text in which a range is replaced.
func (t fileText) splice(from, to int, replacement string) []byte {
	return slices.Concat(t.body[:from], []byte(replacement), t.body[max(from, to):])
}

func (t fileText) insert(at int, addition string) []byte { return t.splice(at, at, addition) }

// newLine returns a line break, and the spaces that reach the column of an offset.
func (t fileText) newLine(alignWith int) string {
	return t.breakBefore(alignWith) + strings.Repeat(" ", alignWith-t.lineStart(alignWith))
}

// linesBelow returns the lines with a newLine before each.
func (t fileText) linesBelow(alignWith int, lines []string) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(t.newLine(alignWith) + line)
	}
	return out.String()
}

// isFlow reports whether a map or a list is written in brackets.
func (t fileText) isFlow(node *manifest.Node) bool {
	rest := t.body[t.start(node):]
	for startsWithAny(rest, anchorOrTag) {
		wordEnd := max(1, bytes.IndexAny(rest, whiteSpace))
		rest = bytes.TrimSpace(rest[wordEnd:])
	}
	return startsWithAny(rest, "{[")
}

// hasAnchorOrTag reports whether a value, or one inside it, has an anchor or a tag.
func (t fileText) hasAnchorOrTag(node *manifest.Node) bool {
	if startsWithAny(t.body[t.start(node):], anchorOrTag) {
		return true
	}
	for _, child := range node.Children() {
		if t.hasAnchorOrTag(child) {
			return true
		}
	}
	return false
}

// Sets of characters.
const (
	anchorOrTag = "&!"
	whiteSpace  = " \t\r\n"
)

func startsWithAny(text []byte, characters string) bool {
	return len(text) > 0 && strings.IndexByte(characters, text[0]) >= 0
}

// commentsIn returns the comments between two offsets, which lie around one value.
func (t fileText) commentsIn(from, to int, value *manifest.Node) []string {
	var comments []string
	for at := max(from, 1); at < to; at++ {
		looksLikeComment := t.body[at] == '#' && startsWithAny(t.body[at-1:], whiteSpace)
		if looksLikeComment && !t.isInScalar(at, value) {
			end := t.lineEnd(at)
			comments = append(comments, string(t.body[at:end]))
			at = end
		}
	}
	return comments
}

// isInScalar reports whether an offset lies within a scalar that is the node, or is below it.
func (t fileText) isInScalar(at int, node *manifest.Node) bool {
	if node.IsScalar() {
		return t.start(node) <= at && at < t.end(node)
	}
	for _, child := range node.Children() {
		if t.isInScalar(at, child) {
			return true
		}
	}
	return false
}
