package manifest

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Most files of a series differ only in the five random characters that end the infraID. Such a
// file is parsed once, with those characters replaced by a stand-in of the same width, and is
// then copied with each generation's own put back.
const (
	randomLength = 5
	standIn      = "\ue000\ue000\ue000\ue000\ue000" // for private use, and so in no manifest

	// The cache is emptied when its files reach this size, which bounds it at some 20 MB.
	cacheBytes      = 2 << 20
	largestTemplate = 64 << 10
)

type templateCache struct {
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

// infraIDOf guesses a generation's infraID from its file names. A wrong guess costs only speed.
func infraIDOf(source *Source) string {
	for _, file := range source.files {
		if name, found := strings.CutSuffix(filepath.Base(file.path), "-master-0.yaml"); found {
			id := name[strings.LastIndexByte(name, '_')+1:]
			// The base and its dash keep the value a string, whatever follows.
			if dash := len(id) - randomLength - 1; dash > 0 && id[dash] == '-' && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789-") == "" && id[0] > '9' {
				return id
			}
		}
	}
	return ""
}

// parse gives the same documents as parseFile.
func (c *templateCache) parse(file string, data []byte, infraID string) ([]*Node, *Problem) {
	// An escape could spell the stand-in, and a JSON file is held to another grammar.
	if len(data) > largestTemplate || bytes.Contains(data, []byte(standIn[:3])) || bytes.Contains(data, []byte(`\u`)) ||
		bytes.Contains(data, []byte(`\U`)) || !strings.HasSuffix(file, "ml") {
		return parseFile(file, data)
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
		return parseFile(file, data)
	}
	copier := treeCopier{random: random, nodes: make([]Node, t.nodes), children: make([]*Node, t.nodes)}
	documents := make([]*Node, len(t.documents))
	for i, document := range t.documents {
		documents[i] = copier.copy(document, nil)
	}
	return documents, nil
}

func (c *templateCache) lookUp(masked string) *template {
	c.mu.Lock()
	defer c.mu.Unlock()
	t, seen := c.templates[masked]
	switch {
	case t != nil:
	case seen:
		t = &template{}
		c.templates[masked] = t
	default:
		if c.size += len(masked); c.templates == nil || c.size > cacheBytes {
			c.templates, c.size = map[string]*template{}, len(masked)
		}
		c.templates[masked] = nil
	}
	return t
}

func (t *template) build(file, masked string) {
	documents, problem := parseFile(file, []byte(masked))
	nodes, usable := 0, problem == nil
	var visit func(*Node)
	visit = func(n *Node) {
		nodes++
		// A digest, or a text that redaction wrote again, would be the stand-in's and not the file's.
		if strings.Contains(n.text, "data:<content") || strings.Contains(n.text, `\uE000`) {
			usable = false
		}
		if n.extra != nil && n.extra.embedded != nil {
			n.extra.embedded.walk(visit)
		}
	}
	for _, document := range documents {
		document.walk(visit)
	}
	// Aliases can make a small file large.
	if usable && nodes <= len(masked) {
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
	n.children, c.children = slices.Clip(c.children[:len(from.children)]), c.children[len(from.children):]
	for i, child := range from.children {
		n.children[i] = c.copy(child, n)
	}
	if from.extra != nil {
		n.extra = &nodeExtra{secret: c.restore(from.extra.secret), indent: from.extra.indent}
		if from.extra.embedded != nil {
			n.extra.embedded = c.copy(from.extra.embedded, n)
		}
	}
	return n
}
