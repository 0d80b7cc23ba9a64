package manifest

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Most files of a series differ only in the five random characters that end the infraID. Such a
// file is parsed once, with those characters replaced by a mask of the same width, and is then
// copied with each generation's own put back. Redaction comes after that, since the random
// characters can make a key read like a credential's.
const (
	randomLength = 5
	maskChar     = "\ue000" // for private use, and so in no manifest
	randomMask   = maskChar + maskChar + maskChar + maskChar + maskChar

	// The cache is emptied when its files reach this size, which bounds it at some 20 MB.
	maxCacheBytes    = 2 << 20
	maxTemplateBytes = 64 << 10
)

// A Cache decodes the files of many generations. It is safe for concurrent use, and its zero value is ready.
type Cache struct {
	mu sync.Mutex
	// templates is by masked text. A nil entry is a file that has been seen once:
	// certificates never come again, and are not worth a template.
	templates map[string]*fileTemplate
	size      int
}

// A fileTemplate is a parsed file in which the random end of the infraID is masked.
type fileTemplate struct {
	once      sync.Once
	documents []*Node
	nodes     int // 0 if the file cannot be a template
}

// IsMaskableInfraID reports whether [Cache.Decode] can use a text as an infraID.
// It must start so that a value is a string whatever its random end is: 1e-00001 would be a number.
func IsMaskableInfraID(infraID string) bool {
	dash := len(infraID) - randomLength - 1
	if dash <= 1 || infraID[dash] != '-' {
		return false
	}
	startsWithLetter := 'a' <= infraID[0] && infraID[0] <= 'z'
	return startsWithLetter && strings.Trim(infraID, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

// Decode returns the redacted documents of a file. The infraID may be empty or wrong, which costs only speed.
func (c *Cache) Decode(file string, data []byte, infraID string) ([]*Node, *Problem) {
	documents, problem := c.decode(file, data, infraID)
	redactDocuments(documents)
	return documents, problem
}

// decode returns the same documents as decodeFile, from a template if it can.
func (c *Cache) decode(file string, data []byte, infraID string) ([]*Node, *Problem) {
	if !canBeTemplate(file, data) {
		return decodeFile(file, data, forKubernetes)
	}
	masked, random := maskInfraID(string(data), infraID)
	template := c.lookUp(masked)
	if template == nil {
		return decodeFile(file, data, forKubernetes)
	}
	template.once.Do(func() { template.parse(file, masked) })
	if template.nodes == 0 {
		return decodeFile(file, data, forKubernetes)
	}
	return template.instantiate(random), nil
}

// canBeTemplate reports whether a file may go through the cache.
func canBeTemplate(file string, data []byte) bool {
	// A JSON file is checked against another grammar.
	isYAML := strings.HasSuffix(file, "ml")
	if !isYAML || len(data) > maxTemplateBytes {
		return false
	}
	// An escape, or another encoding, could write the mask or the infraID in a form that a search misses.
	for _, text := range []string{maskChar, `\u`, `\U`, `\x`} {
		if bytes.Contains(data, []byte(text)) {
			return false
		}
	}
	return utf8.Valid(data)
}

// maskInfraID returns the text with the random end of each infraID masked, and that random end.
func maskInfraID(text, infraID string) (masked, random string) {
	base := len(infraID) - randomLength
	if base <= 0 {
		return text, ""
	}
	return strings.ReplaceAll(text, infraID, infraID[:base]+randomMask), infraID[base:]
}

// lookUp returns the template for a masked text, or nil the first time that it sees the text.
func (c *Cache) lookUp(masked string) *fileTemplate {
	c.mu.Lock()
	defer c.mu.Unlock()
	template, seen := c.templates[masked]
	if !seen {
		c.size += len(masked)
	} else if template == nil {
		template = &fileTemplate{}
	}
	if c.templates == nil || c.size > maxCacheBytes {
		c.templates = map[string]*fileTemplate{}
		c.size = len(masked)
	}
	c.templates[masked] = template
	return template
}

// parse fills in the template. It leaves it empty if the file is broken, or if aliases make it large.
func (t *fileTemplate) parse(file, masked string) {
	documents, problem := decodeFile(file, []byte(masked), forKubernetes)
	nodes := 0
	for range nodesOf(documents...) {
		nodes++
	}
	if problem == nil && nodes <= len(masked) {
		t.documents = documents
		t.nodes = nodes
	}
}

// instantiate returns a copy of the documents with the mask replaced.
func (t *fileTemplate) instantiate(random string) []*Node {
	copier := templateCopier{random: random, nodes: make([]Node, t.nodes), children: make([]*Node, t.nodes)}
	documents := make([]*Node, len(t.documents))
	for i, document := range t.documents {
		documents[i] = copier.copy(document, nil)
	}
	return documents
}

// A templateCopier copies the nodes of a template. It takes all their memory from two allocations.
type templateCopier struct {
	random string
	// nodes and children are the memory that is still unused.
	nodes    []Node
	children []*Node
}

func (c *templateCopier) copy(from, parent *Node) *Node {
	n := &c.nodes[0]
	c.nodes = c.nodes[1:]
	*n = *from
	n.parent = parent
	n.key = c.unmask(from.key)
	n.text = c.unmask(from.text)
	if from.extra != nil {
		n.extra = &nodeExtra{indent: from.extra.indent}
	}

	n.children = slices.Clip(c.children[:len(from.children)])
	c.children = c.children[len(from.children):]
	for i, child := range from.children {
		n.children[i] = c.copy(child, n)
	}
	return n
}

func (c *templateCopier) unmask(text string) string {
	if len(text) < len(randomMask) { // as most keys and values are
		return text
	}
	return strings.ReplaceAll(text, randomMask, c.random)
}
