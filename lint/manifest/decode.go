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
	"unicode/utf8"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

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
		if !document.IsSet() {
			continue
		}
		if root.IsSet() {
			const message = "a second document starts here, but the file must contain only one"
			return nil, &Problem{Kind: ProblemParse, Position: document.start.in(file), Message: message}
		}
		root = document
	}
	root.ensureExtra().file = file
	return root, nil
}

// decodeOptions say how a text is to be decoded.
type decodeOptions struct {
	strictJSON bool
	// aliasBudget is the number of nodes to which aliases may expand.
	aliasBudget int
	// linesBefore counts the file's lines above the text.
	linesBefore int32
	// lettersAreText keeps y and n from being booleans.
	lettersAreText bool
}

var (
	forKubernetes = decodeOptions{aliasBudget: maxAliasNodes}
	forSettings   = decodeOptions{aliasBudget: maxAliasNodes, lettersAreText: true}
)

// largeFileLock is held while a file above largeFileBytes is decoded.
var largeFileLock sync.Mutex

// decodeFile returns the documents of a file, not yet redacted.
func decodeFile(file string, data []byte, options decodeOptions) ([]*Node, *Problem) {
	if message := whyNotDecodable(file, data); message != "" {
		return nil, &Problem{Kind: ProblemParse, Position: Position{File: file}, Message: message}
	}
	if len(data) > largeFileBytes {
		largeFileLock.Lock()
		defer largeFileLock.Unlock()
	}
	options.strictJSON = isJSONName(file)
	documents, problem := decodeText(ToUTF8(data), options)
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

// decodeText returns the documents of a text in UTF-8, not yet redacted. Its problem has no file name.
func decodeText(data []byte, options decodeOptions) (documents []*Node, problem *Problem) {
	if problem := checkNodeCount(data); problem != nil {
		return nil, problem
	}
	if options.strictJSON {
		if problem := checkJSON(data); problem != nil {
			return nil, problem
		}
	}
	data = adaptToDecoder(data)
	builder := treeBuilder{decodeOptions: options, cursor: newCursor(data, options.linesBefore)}
	var stream io.Reader = bytes.NewReader(data)
	// The decoder buffers all of a bracket that starts a line, in case it turns out to be a key.
	// After a document marker it cannot be one, which saves a large JSON file 60% of its memory.
	if len(data) > largeFileBytes && bytes.ContainsAny(data[:1], "{[") {
		const marker = "--- "
		stream = io.MultiReader(strings.NewReader(marker), stream)
		builder.firstLineShift = len(marker)
	}

	defer func() {
		if recover() != nil {
			documents = nil
			problem = &Problem{Kind: ProblemParse, Message: "not valid YAML: the parser failed on this file"}
		}
	}()
	decoder := yqlib.NewYamlDecoder(yamlPreferences())
	if err := decoder.Init(stream); err != nil {
		return nil, explainSyntax(data, err)
	}
	for {
		decoded, err := decoder.Decode()
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return nil, explainSyntax(data, err)
		}
		document := &Node{index: noIndex}
		if problem := builder.fill(document, decoded, 0); problem != nil {
			return nil, problem
		}
		documents = append(documents, document)
	}
}

// adaptToDecoder rewrites the two valid forms that the decoder rejects. No value changes its position.
func adaptToDecoder(data []byte) []byte {
	data = downgradeVersionDirective(data)
	hasSurrogate := bytes.Contains(data, []byte(`\ud`)) || bytes.Contains(data, []byte(`\uD`))
	if hasSurrogate && json.Valid(data) {
		return jsonString.ReplaceAllFunc(data, joinSurrogates)
	}
	return data
}

// downgradeVersionDirective turns the line "%YAML 1.2" into "%YAML 1.1".
func downgradeVersionDirective(data []byte) []byte {
	directive := []byte("%YAML 1.2")
	start := bytes.Index(data, directive)
	if start < 0 {
		return data
	}
	if start > 0 && data[start-1] != '\n' {
		return data
	}
	return bytes.Replace(data, directive, []byte("%YAML 1.1"), 1)
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// joinSurrogates rewrites a JSON string that escapes an emoji as a surrogate pair, where YAML wants
// one code point. The result is padded to the same width.
func joinSurrogates(quoted []byte) []byte {
	if !bytes.Contains(bytes.ToLower(quoted), []byte(`\ud`)) {
		return quoted
	}
	var text string
	if err := json.Unmarshal(quoted, &text); err != nil {
		return quoted
	}
	return fmt.Appendf(nil, "%-*q", utf8.RuneCount(quoted), text)
}
