package edit

import (
	"strings"
)

// apply returns the text with one difference removed. If it gets that wrong, the next parse shows it.
func (t fileText) apply(d difference) ([]byte, error) {
	isFlow := t.isFlow(d.parent)
	if d.action == addChild {
		// An alias has its anchor's position, so nothing can be written beside it.
		neighbour := d.parent.Children()[max(0, d.index-1)]
		switch {
		case neighbour.IsAliased():
			return nil, ErrAliased
		case isFlow:
			return t.addInFlow(d), nil
		default:
			return t.addInBlock(d), nil
		}
	}
	switch {
	case d.child().IsAliased() || t.hasAnchorOrTag(d.child()):
		return nil, ErrAliased
	case d.action == replaceChild:
		return t.replace(d, isFlow), nil
	case isFlow:
		return t.removeFromFlow(d), nil
	default:
		return t.removeFromBlock(d), nil
	}
}

func (t fileText) addInBlock(d difference) []byte {
	lines := blockEntry(d.value, d.parent.IsMap())
	if d.index == 0 {
		at := t.entryStart(d.parent, 0)
		return t.insert(at, lines[0]+t.linesBelow(at, lines[1:])+t.newLine(at))
	}
	at := t.lineEnd(t.end(d.previous()))
	return t.insert(at, t.linesBelow(t.entryStart(d.parent, d.index-1), lines))
}

func (t fileText) addInFlow(d difference) []byte {
	neighbour := t.entryStart(d.parent, max(0, d.index-1))
	separator := ", "
	if t.startsItsLine(neighbour) {
		indent := string(t.body[t.lineStart(neighbour):neighbour])
		separator = "," + t.breakBefore(neighbour) + indent
	}
	entry := flowEntry(d.value, d.parent.IsMap(), t.isJSON)
	if d.index == 0 {
		return t.insert(neighbour, entry+separator)
	}
	return t.insert(t.end(d.previous()), separator+entry)
}

// removeFromBlock removes a child's lines, and keeps the comments that are on them.
func (t fileText) removeFromBlock(d difference) []byte {
	from := t.entryStart(d.parent, d.index)
	if !t.startsItsLine(from) { // it shares its line with a dash
		return t.removeUpToNext(d)
	}
	to := t.lineEnd(t.end(d.child()))
	comments := t.commentsIn(from, to, d.child())
	endOfLineAbove := max(0, t.lineStart(from)-len(t.breakBefore(from)))
	return t.splice(endOfLineAbove, to, t.linesBelow(from, comments))
}

// removeUpToNext moves the next child to where this one was, after any comments between them.
func (t fileText) removeUpToNext(d difference) []byte {
	next := min(d.index+1, len(d.parent.Children())-1)
	from := t.entryStart(d.parent, d.index)
	to := t.entryStart(d.parent, next)
	var kept strings.Builder
	for _, comment := range t.commentsIn(from, to, d.child()) {
		kept.WriteString(comment + t.newLine(from))
	}
	return t.splice(from, to, kept.String())
}

// removeFromFlow removes a child and one comma: the one after it or, for the last child, the one before.
func (t fileText) removeFromFlow(d difference) []byte {
	if d.index+1 < len(d.parent.Children()) {
		return t.removeUpToNext(d)
	}
	from := t.end(d.previous())
	to := t.end(d.child())
	var kept strings.Builder
	for _, comment := range t.commentsIn(from, to, d.child()) {
		kept.WriteString(" " + comment + t.newLine(t.entryStart(d.parent, d.index)))
	}
	return t.splice(from, to, kept.String())
}

// replace replaces a child's value, and keeps its key and its comments.
func (t fileText) replace(d difference, isFlow bool) []byte {
	old := d.child()
	from := t.start(old)
	to := t.end(old)
	if old.IsScalar() && d.value.kind == scalarKind {
		return t.splice(from, to, renderScalarLike(d.value, t.body[from], t.isJSON))
	}
	if !isFlow && !d.parent.IsList() {
		return t.replaceInBlockMap(d)
	}
	value := flowValue(d.value, t.isJSON)
	entry := t.entryStart(d.parent, d.index)
	if comments := t.commentsIn(entry, to, old); len(comments) > 0 {
		value += t.linesBelow(entry, comments) + t.newLine(entry)
	}
	return t.splice(from, to, value)
}

// replaceInBlockMap replaces everything after a key's colon, where the old or the new value is not a scalar.
func (t fileText) replaceInBlockMap(d difference) []byte {
	old := d.child()
	entry := t.entryStart(d.parent, d.index)
	comments := t.commentsIn(entry, t.end(old), old)
	from := t.afterColon(old)
	valueEnd := max(t.end(old), from)
	to := t.lineEnd(valueEnd)

	lines := blockEntry(d.value, true)
	onKeyLine := ""
	if len(lines) == 1 {
		onKeyLine = " " + flowValue(d.value, t.isJSON)
	}
	// Whatever follows the old value on its line, which can only be a comment, stays on the key's line.
	onKeyLine += string(t.body[valueEnd:to])
	return t.splice(from, to, onKeyLine+t.linesBelow(entry, comments)+t.linesBelow(entry, lines[1:]))
}
