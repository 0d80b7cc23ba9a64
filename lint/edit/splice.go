package edit

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// mend gives the text with one difference less. What it gets wrong, the next parse shows.
func (t text) mend(d difference) ([]byte, error) {
	children := d.holder.Children()
	// An alias has its anchor's place, so it can be neither changed nor written beside.
	nearest := d.index
	if d.isNew {
		nearest = max(0, d.index-1)
	}
	if children[nearest].IsAliased() {
		return nil, ErrAliased
	}
	switch isFlow := t.isFlow(d.holder); {
	case d.isNew && isFlow:
		return t.addInFlow(d), nil
	case d.isNew:
		return t.addInBlock(d), nil
	case t.hasProperties(children[d.index]):
		return nil, ErrAliased
	case d.value != nil:
		return t.replace(d, isFlow), nil
	case isFlow:
		return t.removeFromFlow(d), nil
	}
	return t.removeFromBlock(d), nil
}

// hasProperties reports whether a value, or one in it, has an anchor or a tag.
func (t text) hasProperties(node *manifest.Node) bool {
	rest := t.body[t.start(node):]
	return len(rest) > 0 && (rest[0] == '&' || rest[0] == '!') || slices.ContainsFunc(node.Children(), t.hasProperties)
}

// entryStart is where a child's key stands, or its dash.
func (t text) entryStart(holder *manifest.Node, index int) int {
	child := holder.Children()[index]
	if holder.IsMap() || t.isFlow(holder) {
		return t.offset(child.KeyPosition())
	}
	return max(0, bytes.LastIndexByte(t.body[:t.start(child)], '-'))
}

func (t text) addInBlock(d difference) []byte {
	lines := blockEntry(d.value, d.holder.IsMap())
	if d.index == 0 {
		at := t.entryStart(d.holder, 0)
		return t.splice(at, at, lines[0]+t.below(at, append(lines[1:], "")))
	}
	at := t.lineEnd(t.end(d.holder.Children()[d.index-1]))
	return t.splice(at, at, t.below(t.entryStart(d.holder, d.index-1), lines))
}

func (t text) addInFlow(d difference) []byte {
	neighbour := t.entryStart(d.holder, max(0, d.index-1))
	separator := ", "
	if t.startsItsLine(neighbour) {
		separator = "," + t.breakBefore(neighbour) + string(t.body[t.lineStart(neighbour):neighbour])
	}
	entry := flowEntry(d.value, d.holder.IsMap(), t.isJSON)
	if d.index == 0 {
		return t.splice(neighbour, neighbour, entry+separator)
	}
	at := t.end(d.holder.Children()[d.index-1])
	return t.splice(at, at, separator+entry)
}

// removeFromBlock keeps the comments of the lines that go.
func (t text) removeFromBlock(d difference) []byte {
	child := d.holder.Children()[d.index]
	from, to := t.entryStart(d.holder, d.index), t.lineEnd(t.end(child))
	if !t.startsItsLine(from) { // it shares its line with a dash
		return t.removeUpToNext(d)
	}
	return t.splice(max(0, t.lineStart(from)-len(t.breakBefore(from))), to, t.below(from, t.commentsIn(from, to, child)))
}

// removeUpToNext moves the next child to where this one was, after any comments between them.
func (t text) removeUpToNext(d difference) []byte {
	from, to := t.entryStart(d.holder, d.index), t.entryStart(d.holder, min(d.index+1, len(d.holder.Children())-1))
	var kept strings.Builder
	for _, comment := range t.commentsIn(from, to, d.holder.Children()[d.index]) {
		kept.WriteString(comment + t.below(from, []string{""}))
	}
	return t.splice(from, to, kept.String())
}

func (t text) removeFromFlow(d difference) []byte {
	children := d.holder.Children()
	if d.index+1 < len(children) {
		return t.removeUpToNext(d)
	}
	from, to := t.end(children[d.index-1]), t.end(children[d.index])
	kept := ""
	for _, comment := range t.commentsIn(from, to, children[d.index]) {
		kept += " " + comment + t.below(t.entryStart(d.holder, d.index), []string{""})
	}
	return t.splice(from, to, kept)
}

func (t text) replace(d difference, isFlow bool) []byte {
	old := d.holder.Children()[d.index]
	from, to := t.start(old), t.end(old)
	inline := flow(d.value, t.isJSON)
	if old.IsScalar() && d.value.kind == scalarKind {
		return t.splice(from, to, requoted(d.value, t.body[from], t.isJSON))
	}
	entry := t.entryStart(d.holder, d.index)
	comments := t.commentsIn(entry, to, old)
	if isFlow || d.holder.IsList() {
		if len(comments) > 0 {
			inline += t.below(entry, append(comments, ""))
		}
		return t.splice(from, to, inline)
	}
	// Whatever follows the old value on its line, which can only be a comment, stays on the key's.
	keyEnd := old.KeyPosition()
	keyEnd.Column += utf8.RuneCountInString(old.Name())
	colon := t.offset(keyEnd) + bytes.IndexByte(t.body[t.offset(keyEnd):], ':')
	to = max(to, colon+1)
	lines := blockEntry(d.value, true)
	head := ""
	if len(lines) == 1 {
		head = " " + inline
	}
	return t.splice(colon+1, t.lineEnd(to), head+string(t.body[to:t.lineEnd(to)])+t.below(entry, append(comments, lines[1:]...)))
}
