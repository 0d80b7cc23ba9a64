package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// yamlPreferences also sets yqlib's globals, which have no lock, exactly once.
var yamlPreferences = sync.OnceValue(func() yqlib.YamlPreferences {
	yqlib.GetLogger().SetSlogger(slog.New(slog.DiscardHandler))
	yqlib.ConfiguredSecurityPreferences.DisableEnvOps = true
	yqlib.ConfiguredSecurityPreferences.DisableFileOps = true
	yqlib.ConfiguredYamlPreferences.FixMergeAnchorToSpec = true
	// Interpolation would run text as an expression, out of sight of CompileQuery.
	yqlib.StringInterpolationEnabled = false

	preferences := yqlib.NewDefaultYamlPreferences()
	// When on, it shifts columns and reads a CR-only file as one comment.
	preferences.LeadingContentPreProcessing = false
	preferences.CompactSequenceIndent = true
	return preferences
})

var largeFileTurn sync.Mutex

// Parse reads the objects of one YAML or JSON stream. Its error is a [*Problem].
func Parse(file string, data []byte) ([]*Object, error) {
	documents, problem := parseFile(file, data)
	if problem != nil {
		return nil, problem
	}
	return objectsOf(documents, file), nil
}

// ParseSettings reads a file of the user's own settings, in which nothing is redacted.
// The node is not set if the file is empty. Its error is a [*Problem].
func ParseSettings(file string, data []byte) (*Node, error) {
	documents, problem := decodeFile(file, data)
	if problem != nil {
		return nil, problem
	}
	root := &Node{}
	for _, document := range documents {
		if root.IsSet() && document.IsSet() {
			return nil, &Problem{Kind: kindParse, Position: Position{file, int(document.line), int(document.column)},
				Message: "a second document starts here; the file must hold only one"}
		}
		if document.IsSet() {
			root = document
		}
	}
	root.ensureExtra().file = file
	return root, nil
}

func objectsOf(documents []*Node, file string) []*Object {
	var objects []*Object
	for _, document := range documents {
		objects = unwrap(objects, document, file)
	}
	return objects
}

func parseFile(file string, data []byte) ([]*Node, *Problem) {
	documents, problem := decodeFile(file, data)
	for _, document := range documents {
		redact(document)
	}
	if bytes.IndexByte(data, '&') >= 0 {
		hideAliases(documents)
	}
	return documents, problem
}

func decodeFile(file string, data []byte) ([]*Node, *Problem) {
	if strings.EqualFold(filepath.Ext(file), ".tf") {
		return nil, &Problem{Kind: kindParse, Position: Position{File: file}, Message: terraformSource}
	}
	if len(data) > largeFileBytes {
		largeFileTurn.Lock()
		defer largeFileTurn.Unlock()
	}
	documents, problem := decodeText(toUTF8(data), strings.EqualFold(filepath.Ext(file), ".json"), maxAliasNodes)
	if problem != nil {
		problem.File = file
	}
	return documents, problem
}

func toUTF8(data []byte) []byte {
	// These decoders replace what is invalid, and so never fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text
}

func decodeText(data []byte, strictJSON bool, aliasBudget int) (documents []*Node, problem *Problem) {
	if problem := checkNodeCount(data); problem != nil {
		return nil, problem
	}
	if strictJSON {
		if problem := checkJSON(data); problem != nil {
			return nil, problem
		}
	}
	data = respell(data)
	builder := treeBuilder{source: data, aliasBudget: aliasBudget}
	var stream io.Reader = bytes.NewReader(data)
	// The decoder holds back all of a bracket that starts a line, in case it turns out to be a key.
	// After a document marker it cannot be one, which saves a large JSON file 60% of its memory.
	if marker := "--- "; len(data) > largeFileBytes && bytes.ContainsAny(data[:1], "{[") {
		stream, builder.firstLineShift = io.MultiReader(strings.NewReader(marker), stream), len(marker)
	}

	defer func() {
		if recover() != nil {
			documents, problem = nil, &Problem{Kind: kindParse, Message: "not valid YAML: the decoder gave up on it"}
		}
	}()
	decoder := yqlib.NewYamlDecoder(yamlPreferences())
	if err := decoder.Init(stream); err != nil {
		return nil, explainSyntax(data, err)
	}
	for {
		decoded, err := decoder.Decode()
		switch {
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil:
			return nil, explainSyntax(data, err)
		}
		document := &Node{index: -1}
		if problem := builder.fill(document, decoded, 0); problem != nil {
			return nil, problem
		}
		documents = append(documents, document)
	}
}

var jsonString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"`) })

// respell rewrites the two valid spellings that the decoder refuses, and moves no other value.
func respell(data []byte) []byte {
	if start := bytes.Index(data, []byte("%YAML 1.2")); start == 0 || start > 0 && data[start-1] == '\n' {
		data = bytes.Replace(data, []byte("%YAML 1.2"), []byte("%YAML 1.1"), 1)
	}
	if !bytes.Contains(data, []byte(`\ud`)) && !bytes.Contains(data, []byte(`\uD`)) || !json.Valid(data) {
		return data
	}
	// JSON escapes an emoji as a surrogate pair, where YAML wants one code point.
	return jsonString().ReplaceAllFunc(data, func(quoted []byte) []byte {
		var text string
		if !bytes.Contains(bytes.ToLower(quoted), []byte(`\ud`)) || json.Unmarshal(quoted, &text) != nil {
			return quoted
		}
		return fmt.Appendf(nil, "%-*q", len([]rune(string(quoted))), text)
	})
}

// Embedded parses the YAML or JSON map or list that a string holds. The text is n's own, or what
// the caller has decoded from it. The node is not set if the text holds anything else.
func (n *Node) Embedded(text string) (*Node, error) {
	if n.extra != nil && n.extra.embedded != nil && text == n.text {
		return n.extra.embedded, nil
	}
	document, problem := parseEmbedded(n, text)
	switch {
	case problem != nil:
		return &Node{parent: n, index: -1}, problem
	case document == nil:
		return &Node{parent: n, index: -1}, nil
	}
	return document, nil
}

func parseEmbedded(host *Node, text string) (*Node, *Problem) {
	if host.kind != stringKind || host.depth() >= maxDepth {
		return nil, nil
	}
	// Tying the alias budget to the text's size keeps a file of many small bombs linear.
	documents, problem := decodeText([]byte(text), false, len(text))
	if len(documents) != 1 || documents[0].kind < mapKind {
		return nil, problem
	}
	document := documents[0]
	document.parent = host
	document.walk(func(n *Node) { n.moveInto(host) })
	redact(document)
	return document, nil
}

// moveInto turns a position inside a string into one in the file. Only a literal block keeps its
// lines; in any other style the string's own position stands in.
func (n *Node) moveInto(host *Node) {
	if host.extra == nil || host.extra.indent == 0 {
		n.line, n.keyLine = 0, 0
		if n.extra != nil {
			n.extra.indent = 0
		}
		return
	}
	n.line, n.column = n.line+host.line, n.column+host.extra.indent
	if n.keyLine > 0 {
		n.keyLine, n.keyColumn = n.keyLine+host.line, n.keyColumn+host.extra.indent
	}
	if n.extra != nil && n.extra.indent > 0 {
		n.extra.indent += host.extra.indent
	}
}

func (n *Node) depth() int {
	depth := 0
	for ; n.parent != nil; n = n.parent {
		depth++
		if n.isEmbeddedRoot() {
			depth += maxDepth / 4 // each level parses the text again, so few are allowed
		}
	}
	return depth
}

func (n *Node) walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.children {
		child.walk(visit)
	}
}
