package edit

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A text turns the loader's lines and columns into offsets.
type text struct {
	body       []byte
	lineStarts []int
	isJSON     bool
}

func newText(body []byte, isJSON bool) text {
	t := text{body: body, lineStarts: []int{0}, isJSON: isJSON}
	for at, r := range string(body) {
		isBreak := r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' || r == '\r' && !bytes.HasPrefix(body[at:], []byte("\r\n"))
		if isBreak {
			t.lineStarts = append(t.lineStarts, at+utf8.RuneLen(r))
		}
	}
	return t
}

func (t text) offset(p manifest.Position) int {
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

func (t text) start(node *manifest.Node) int { return t.offset(node.Position()) }
func (t text) end(node *manifest.Node) int   { return max(t.start(node), t.offset(node.End())) }

func (t text) lineStart(at int) int { return bytes.LastIndexAny(t.body[:at], "\r\n") + 1 }

func (t text) lineEnd(at int) int {
	if length := bytes.IndexAny(t.body[at:], "\r\n"); length >= 0 {
		return at + length
	}
	return len(t.body)
}

// breakBefore is the line break that ends the line above a place, so that mixed line ends stay as they are.
func (t text) breakBefore(at int) string {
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

func (t text) startsItsLine(at int) bool {
	return len(bytes.TrimSpace(t.body[t.lineStart(at):at])) == 0
}

func (t text) splice(from, to int, with string) []byte {
	return slices.Concat(t.body[:from], []byte(with), t.body[max(from, to):])
}

// below puts each line on one of its own, at the column of a place.
func (t text) below(at int, lines []string) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(t.breakBefore(at) + strings.Repeat(" ", at-t.lineStart(at)) + line)
	}
	return out.String()
}

// isFlow reports whether a map or a list is written in brackets.
func (t text) isFlow(holder *manifest.Node) bool {
	rest := t.body[t.start(holder):]
	for len(rest) > 0 && (rest[0] == '&' || rest[0] == '!') {
		rest = bytes.TrimSpace(rest[max(1, bytes.IndexAny(rest, " \t\r\n")):])
	}
	return len(rest) > 0 && (rest[0] == '{' || rest[0] == '[')
}

// commentsIn gives the comments between two offsets, which lie around one value.
func (t text) commentsIn(from, to int, value *manifest.Node) (comments []string) {
	var scalars [][2]int
	var gather func(*manifest.Node)
	gather = func(node *manifest.Node) {
		if node.IsScalar() {
			scalars = append(scalars, [2]int{t.start(node), t.end(node)})
		}
		for _, child := range node.Children() {
			gather(child)
		}
	}
	gather(value)
	for at := max(from, 1); at < to; at++ {
		isInScalar := func(extent [2]int) bool { return extent[0] <= at && at < extent[1] }
		if t.body[at] == '#' && strings.IndexByte(" \t\r\n", t.body[at-1]) >= 0 && !slices.ContainsFunc(scalars, isInScalar) {
			comments = append(comments, string(t.body[at:t.lineEnd(at)]))
			at = t.lineEnd(at)
		}
	}
	return comments
}
