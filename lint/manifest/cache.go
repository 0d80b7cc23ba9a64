package manifest

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Most files of a series differ only in the five random characters that end the infraID. Such a
// file is parsed once, with those characters replaced by a stand-in of the same width, and is
// then copied with each generation's own put back. Redaction comes after that, since the random
// characters can make a key read like a credential's.
const (
	randomLength = 5
	standIn      = "\ue000\ue000\ue000\ue000\ue000" // for private use, and so in no manifest

	// The cache is emptied when its files reach this size, which bounds it at some 20 MB.
	cacheBytes      = 2 << 20
	largestTemplate = 64 << 10
)

// A Cache decodes the files of many generations. It is safe for concurrent use, and its zero value is ready.
type Cache struct {
	mu sync.Mutex
	// A nil entry is a file that has been seen once. Certificates never come again, and are not worth a template.
	templates map[string]*template
	size      int
}

type template struct {
	once      sync.Once
	documents []*Node
	nodes     int // 0 if the file cannot be a template
}

// CanShareTemplates reports whether [Cache.Decode] can use a text as an infraID.
// It demands a base that keeps a value a string whatever follows it. With the base e, 1e-00001 would be a number.
func CanShareTemplates(infraID string) bool {
	dash := len(infraID) - randomLength - 1
	return dash > 1 && infraID[dash] == '-' && infraID[0] > '9' && strings.Trim(infraID, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

// Decode returns the redacted documents of a file. The infraID may be empty or wrong, which costs only speed.
func (c *Cache) Decode(file string, data []byte, infraID string) ([]*Node, *Problem) {
	documents, problem := c.decode(file, data, infraID)
	redactDocuments(documents)
	return documents, problem
}

// decode returns the same documents as decodeFile.
func (c *Cache) decode(file string, data []byte, infraID string) ([]*Node, *Problem) {
	if !canBeTemplate(file, data) {
		return decodeFile(file, data, forKubernetes)
	}
	masked, random := string(data), ""
	if base := len(infraID) - randomLength; base > 0 {
		masked, random = strings.ReplaceAll(masked, infraID, infraID[:base]+standIn), infraID[base:]
	}
	t := c.lookUp(masked)
	if t != nil {
		t.once.Do(func() { t.build(file, masked) })
	}
	if t == nil || t.nodes == 0 {
		return decodeFile(file, data, forKubernetes)
	}
	copier := treeCopier{random: random, nodes: make([]Node, t.nodes), children: make([]*Node, t.nodes)}
	documents := make([]*Node, len(t.documents))
	for i, document := range t.documents {
		documents[i] = copier.copy(document, nil)
	}
	return documents, nil
}

// canBeTemplate refuses a JSON file, which is held to another grammar, and whatever could spell
// the stand-in or the infraID in another way: an escape, or a byte order mark.
func canBeTemplate(file string, data []byte) bool {
	return len(data) <= largestTemplate && strings.HasSuffix(file, "ml") && utf8.Valid(data) &&
		!slices.ContainsFunc([]string{standIn[:3], `\u`, `\U`, `\x`}, func(text string) bool { return bytes.Contains(data, []byte(text)) })
}

// lookUp gives nil the first time that it sees a text.
func (c *Cache) lookUp(masked string) *template {
	c.mu.Lock()
	defer c.mu.Unlock()
	t, seen := c.templates[masked]
	if seen && t == nil {
		t = &template{}
	}
	if !seen {
		c.size += len(masked)
	}
	if c.templates == nil || c.size > cacheBytes {
		c.templates, c.size = map[string]*template{}, len(masked)
	}
	c.templates[masked] = t
	return t
}

func (t *template) build(file, masked string) {
	documents, problem := decodeFile(file, []byte(masked), forKubernetes)
	nodes := 0
	for _, document := range documents {
		document.walk(func(*Node) { nodes++ })
	}
	// Aliases can make a small file large.
	if problem == nil && nodes <= len(masked) {
		t.documents, t.nodes = documents, nodes
	}
}

// A treeCopier takes a whole file's nodes from two allocations.
type treeCopier struct {
	random   string
	nodes    []Node
	children []*Node
}

func (c *treeCopier) restore(text string) string {
	if len(text) < len(standIn) {
		return text
	}
	return strings.ReplaceAll(text, standIn, c.random)
}

func (c *treeCopier) copy(from, parent *Node) *Node {
	n := &c.nodes[0]
	c.nodes = c.nodes[1:]
	*n = *from
	n.parent, n.key, n.text = parent, c.restore(from.key), c.restore(from.text)
	n.children = slices.Clip(c.children[:len(from.children)])
	c.children = c.children[len(from.children):]
	for i, child := range from.children {
		n.children[i] = c.copy(child, n)
	}
	if from.extra != nil {
		n.extra = &nodeExtra{indent: from.extra.indent}
	}
	return n
}
