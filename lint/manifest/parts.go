package manifest

import (
	"bytes"
	"strings"
)

// The decoder needs some fifty times a document's size. So a large file is cut, between documents
// and between the items of a List, into parts of about this size. Should any part not decode by
// itself, as when an alias reaches into another, the file is decoded whole after all.
const partBytes = 128 << 10

type part struct {
	text []byte
	// linesBefore counts the file's lines above the part.
	linesBefore int32
	// list is the List whose items these are, without them. It is nil for whole documents.
	list *Node
}

// DecodeInParts hands on the redacted documents of one part at a time. It reports false if the file has to
// be decoded whole, and what it has handed on is then void.
func DecodeInParts(file string, data []byte, use func([]*Node)) bool {
	if isJSONName(file) || len(data) <= 2*partBytes || checkNodeCount(data) != nil {
		return false
	}
	var parts []part
	for _, documents := range cutBefore(part{text: data}, "---") {
		parts = append(parts, cutList(documents)...)
	}
	if len(parts) == 1 {
		return false
	}
	for _, p := range parts {
		documents, problem := decodeText(ToUTF8(p.text), reading{linesBefore: p.linesBefore})
		if problem != nil {
			return false
		}
		if p.list != nil {
			if len(documents) != 1 || !documents[0].IsList() {
				return false
			}
			documents = []*Node{listOf(p.list, documents[0])}
		}
		redactDocuments(documents)
		use(documents)
	}
	return true
}

// startsWithWord reports whether a line starts with a marker, and a blank after it.
func startsWithWord(line []byte, marker string) bool {
	rest, found := bytes.CutPrefix(line, []byte(marker))
	return found && len(rest) > 0 && isBlank(rune(rest[0]))
}

// cutBefore cuts a part only at lines that start with the marker. A long stretch without one becomes a part of its own.
func cutBefore(whole part, marker string) []part {
	var parts []part
	start, lastMarker, offset := 0, 0, 0
	cutAt := func(end int) {
		if end > start {
			text := whole.text[start:end]
			parts = append(parts, part{text, whole.linesBefore, whole.list})
			whole.linesBefore += countLines(text)
			start = end
		}
	}
	passMarker := func() {
		if offset-lastMarker > partBytes {
			cutAt(lastMarker)
		}
		if offset-start > partBytes {
			cutAt(offset)
		}
		lastMarker = offset
	}
	for line := range bytes.Lines(whole.text) {
		if startsWithWord(line, marker) {
			passMarker()
		}
		offset += len(line)
	}
	passMarker()
	cutAt(offset)
	return parts
}

func countLines(text []byte) int32 {
	lines := bytes.Count(text, []byte("\n")) - bytes.Count(text, []byte("\r\n"))
	for _, other := range []string{"\r", "\u0085", "\u2028", "\u2029"} {
		lines += bytes.Count(text, []byte(other))
	}
	return int32(lines)
}

// cutList cuts a List, in block style, between its items. Any other part is left as it is.
func cutList(document part) []part {
	head, items, tail, marker := findItems(document.text)
	if len(items) <= partBytes {
		return []part{document}
	}
	envelope, problem := decodeText(ToUTF8(append(bytes.Clone(head), tail...)), reading{})
	if problem != nil || len(envelope) != 1 || !strings.HasSuffix(envelope[0].textOf("kind"), "List") || envelope[0].Key("items").kind != nullKind {
		return []part{document}
	}
	return cutBefore(part{items, document.linesBefore + countLines(head), envelope[0]}, marker)
}

// findItems splits a document around the value of its key items. The marker is what starts each item.
func findItems(text []byte) (head, items, tail []byte, marker string) {
	start, end := 0, 0
	for line := range bytes.Lines(text) {
		switch content := bytes.TrimSpace(line); {
		case start == 0:
			if line[0] == 'i' && string(content) == "items:" {
				start = end + len(line)
			}
		case marker == "":
			marker = string(line[:bytes.IndexByte(line, '-')+1])
			if strings.TrimSpace(marker) != "-" {
				return nil, nil, nil, ""
			}
		case len(content) > 0 && content[0] != '#' && line[0] != ' ' && !startsWithWord(line, "-"):
			return text[:start], text[start:end], text[end:], marker
		}
		end += len(line)
	}
	if start == 0 {
		return nil, nil, nil, ""
	}
	return text[:start], text[start:], nil, marker
}

// listOf puts some items back into a copy of their List.
func listOf(envelope, items *Node) *Node {
	list := envelope.clone(nil)
	holder := list.child("items")
	holder.kind, holder.children = listKind, items.children
	for _, item := range holder.children {
		item.parent = holder
	}
	return list
}
