package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var yamlPreferences = sync.OnceValue(func() yqlib.YamlPreferences {
	ConfigureYQ()
	preferences := yqlib.NewDefaultYamlPreferences()
	// When on, it shifts columns and reads a CR-only file as one comment.
	preferences.LeadingContentPreProcessing = false
	preferences.CompactSequenceIndent = true
	return preferences
})

var largeFileTurn sync.Mutex

// Parse reads the objects of one YAML or JSON stream. Its error is a [*Problem].
func Parse(file string, data []byte) ([]*Object, error) {
	documents, problem := decodeFile(file, data, forKubernetes)
	if problem != nil {
		return nil, problem
	}
	redactDocuments(documents)
	return ObjectsOf(documents, file), nil
}

// ParseSettings reads a file of the user's own settings, in which nothing is redacted.
// The node is not set if the file is empty. Its error is a [*Problem].
func ParseSettings(file string, data []byte) (*Node, error) {
	documents, problem := decodeFile(file, data, forSettings)
	if problem != nil {
		return nil, problem
	}
	root := &Node{}
	for _, document := range documents {
		if root.IsSet() && document.IsSet() {
			return nil, &Problem{Kind: ProblemParse, Position: document.start.in(file), Message: "a second document starts here; the file must hold only one"}
		}
		if document.IsSet() {
			root = document
		}
	}
	root.ensureExtra().file = file
	return root, nil
}

// ObjectsOf returns the objects of some documents. A List or a Template gives its members.
func ObjectsOf(documents []*Node, file string) []*Object {
	var objects []*Object
	for _, document := range documents {
		objects = unwrap(objects, document, file)
	}
	return objects
}

// A reading says how a text is to be decoded.
type reading struct {
	strictJSON  bool
	aliasBudget int
	// linesBefore counts the file's lines above the text.
	linesBefore int32
	// lettersAreText keeps y and n from being booleans.
	lettersAreText bool
}

var (
	forKubernetes = reading{aliasBudget: maxAliasNodes}
	forSettings   = reading{aliasBudget: maxAliasNodes, lettersAreText: true}
)

// decodeFile gives the documents of a file, not yet redacted.
func decodeFile(file string, data []byte, how reading) ([]*Node, *Problem) {
	if strings.EqualFold(filepath.Ext(file), ".tf") {
		return nil, &Problem{Kind: ProblemParse, Position: Position{File: file}, Message: TerraformSource}
	}
	if err := RejectArchive(data); err != nil {
		return nil, &Problem{Kind: ProblemParse, Position: Position{File: file}, Message: err.Error()}
	}
	if looksLikeArchive(data) {
		return nil, &Problem{Kind: ProblemParse, Position: Position{File: file}, Message: unnamedArchive}
	}
	if len(data) > largeFileBytes {
		largeFileTurn.Lock()
		defer largeFileTurn.Unlock()
	}
	how.strictJSON = isJSONName(file)
	documents, problem := decodeText(ToUTF8(data), how)
	if problem != nil {
		problem.File = file
	}
	return documents, problem
}

func isJSONName(file string) bool { return strings.EqualFold(filepath.Ext(file), ".json") }

// ToUTF8 decodes text that may start with a byte order mark.
func ToUTF8(data []byte) []byte {
	// These decoders replace what is invalid, and so never fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text
}

func decodeText(data []byte, how reading) (documents []*Node, problem *Problem) {
	if problem := checkNodeCount(data); problem != nil {
		return nil, problem
	}
	if how.strictJSON {
		if problem := checkJSON(data); problem != nil {
			return nil, problem
		}
	}
	data = respell(data)
	builder := treeBuilder{reading: how, cursor: newCursor(data, how.linesBefore)}
	var stream io.Reader = bytes.NewReader(data)
	// The decoder holds back all of a bracket that starts a line, in case it turns out to be a key.
	// After a document marker it cannot be one, which saves a large JSON file 60% of its memory.
	if marker := "--- "; len(data) > largeFileBytes && bytes.ContainsAny(data[:1], "{[") {
		stream = io.MultiReader(strings.NewReader(marker), stream)
		builder.firstLineShift = len(marker)
	}

	defer func() {
		if recover() != nil {
			documents, problem = nil, &Problem{Kind: ProblemParse, Message: "not valid YAML: the decoder gave up on it"}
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
