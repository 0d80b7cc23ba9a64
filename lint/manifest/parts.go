package manifest

import (
	"bytes"
	"slices"
	"strings"
)

// The decoder needs some fifty times a document's size. So a large file is cut, between documents
// and between the items of a List, into parts of about this size. If any part does not decode by
// itself, as when an alias reaches into another, the file is decoded whole after all.
const partBytes = 128 << 10

// A filePart is some whole documents of a file, or some whole items of a List.
type filePart struct {
	text []byte
	// linesBefore counts the file's lines above the part.
	linesBefore int32
	// list is the List whose items these are, without them. It is nil for whole documents.
	list *Node
}

// DecodeInParts decodes a large file one part at a time, and calls use with the redacted documents of each.
// It reports false if the file has to be decoded whole. The caller must then discard what it has been given.
func DecodeInParts(file string, data []byte, use func([]*Node)) bool {
	if isJSONName(file) || len(data) <= 2*partBytes {
		return false
	}
	if problem := checkNodeCount(data); problem != nil {
		return false
	}
	var parts []filePart
	whole := filePart{text: data}
	for _, documents := range whole.cutBefore("---") {
		parts = append(parts, documents.cutList()...)
	}
	if len(parts) == 1 {
		return false
	}
	for _, part := range parts {
		documents, ok := part.decode()
		if !ok {
			return false
		}
		redactDocuments(documents)
		use(documents)
	}
	return true
}

// decode returns the part's documents, and reports whether it can be decoded by itself. Items come in a copy of their List.
func (p filePart) decode() ([]*Node, bool) {
	documents, problem := decodeText(ToUTF8(p.text), decodeOptions{linesBefore: p.linesBefore})
	if problem != nil {
		return nil, false
	}
	if p.list == nil {
		return documents, true
	}
	if len(documents) != 1 || !documents[0].IsList() {
		return nil, false
	}
	list := p.list.clone(nil)
	items := list.child("items")
	items.kind = listKind
	items.children = documents[0].children
	for _, item := range items.children {
		item.parent = items
	}
	return []*Node{list}, true
}

// cutBefore cuts a part into smaller ones, only at lines that start with the marker.
func (p filePart) cutBefore(marker string) []filePart {
	var parts []filePart
	start := 0
	linesBefore := p.linesBefore
	for _, end := range cutOffsets(p.text, marker) {
		if end == start {
			continue
		}
		text := p.text[start:end]
		parts = append(parts, filePart{text: text, linesBefore: linesBefore, list: p.list})
		linesBefore += countLines(text)
		start = end
	}
	return parts
}

// cutOffsets returns where the parts of a text should end, in order. An offset may be repeated.
func cutOffsets(text []byte, marker string) []int {
	var cuts []int
	lastCut := 0
	lastMarker := 0
	for _, offset := range append(markerOffsets(text, marker), len(text)) {
		// A long stretch without a marker becomes a part of its own.
		if offset-lastMarker > partBytes {
			cuts = append(cuts, lastMarker)
		}
		if offset-lastCut > partBytes {
			cuts = append(cuts, offset)
			lastCut = offset
		}
		lastMarker = offset
	}
	return append(cuts, len(text))
}

// markerOffsets returns the offset of each line that starts with the marker.
func markerOffsets(text []byte, marker string) []int {
	var offsets []int
	offset := 0
	for line := range bytes.Lines(text) {
		if startsWithWord(line, marker) {
			offsets = append(offsets, offset)
		}
		offset += len(line)
	}
	return offsets
}

// startsWithWord reports whether a line starts with a marker, and a blank after it.
func startsWithWord(line []byte, marker string) bool {
	rest, found := bytes.CutPrefix(line, []byte(marker))
	return found && len(rest) > 0 && isBlank(rune(rest[0]))
}

// countLines counts the line breaks of a text as the decoder does.
func countLines(text []byte) int32 {
	lines := bytes.Count(text, []byte("\n")) - bytes.Count(text, []byte("\r\n"))
	for _, other := range []string{"\r", "\u0085", "\u2028", "\u2029"} {
		lines += bytes.Count(text, []byte(other))
	}
	return int32(lines)
}

// cutList cuts a large List, in block style, between its items. Any other part is returned as it is.
func (p filePart) cutList() []filePart {
	start, end, marker := findItems(p.text)
	if end-start <= partBytes {
		return []filePart{p}
	}
	head := p.text[:start]
	withoutItems := slices.Concat(head, p.text[end:])
	documents, problem := decodeText(ToUTF8(withoutItems), decodeOptions{})
	if problem != nil || len(documents) != 1 {
		return []filePart{p}
	}
	list := documents[0]
	if !strings.HasSuffix(list.textOf("kind"), "List") || list.Key("items").kind != nullKind {
		return []filePart{p}
	}
	items := filePart{text: p.text[start:end], linesBefore: p.linesBefore + countLines(head), list: list}
	return items.cutBefore(marker)
}

// findItems returns the offsets of the block list under a document's key "items", and the indented dash that starts each item.
// The range is empty if there is no such list.
func findItems(text []byte) (start, end int, marker string) {
	start, found := afterItemsKey(text)
	if !found {
		return 0, 0, ""
	}
	firstLine, _, _ := bytes.Cut(text[start:], []byte("\n"))
	marker = string(firstLine[:bytes.IndexByte(firstLine, '-')+1])
	if strings.TrimSpace(marker) != "-" {
		return 0, 0, ""
	}
	end = start
	for line := range bytes.Lines(text[start:]) {
		if end > start && endsItems(line) {
			break
		}
		end += len(line)
	}
	return start, end, marker
}

// afterItemsKey returns the offset of the line after an unindented "items:".
func afterItemsKey(text []byte) (offset int, found bool) {
	for line := range bytes.Lines(text) {
		offset += len(line)
		if line[0] == 'i' && string(bytes.TrimSpace(line)) == "items:" {
			return offset, true
		}
	}
	return 0, false
}

// endsItems reports whether a line is the first after a top-level list: it is not blank, a comment, indented, or an item.
func endsItems(line []byte) bool {
	content := bytes.TrimSpace(line)
	if len(content) == 0 || content[0] == '#' {
		return false
	}
	return line[0] != ' ' && !startsWithWord(line, "-")
}
