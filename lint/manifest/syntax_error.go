package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

const (
	unrenderedTemplate = "this is an unrendered template; render it first, and check the result"
	unnamedArchive     = "this is compressed, or an archive; unpack it, or name a file that ends in .tar, .tar.gz, .tgz or .zip"
	joinedJSON         = "JSON objects follow one another; put them in one array (jq -s .), or separate them with --- in a .yaml file"
)

// explainSyntax turns the decoder's error into its likely cause and cure.
func explainSyntax(data []byte, err error) *Problem {
	if isTooDeep(err) {
		return &Problem{Kind: ProblemLimit, Message: tooDeep}
	}
	problem := &Problem{Kind: ProblemParse, Message: "not valid YAML"}
	if loadError, ok := errors.AsType[*yaml.LoadError](err); ok {
		problem.Line, problem.Column = loadError.Mark.Line, loadError.Mark.Column
		problem.Message += ": " + loadError.Message
		if strings.Contains(loadError.Message, "unknown anchor") {
			// The name may be an unquoted password that starts with *.
			problem.Message = "not valid YAML: an alias names no anchor; quote a value that starts with *"
		}
	}
	if known := knownCause(data); known != nil {
		return known
	}
	// The decoder may notice a line late.
	for _, line := range [][]byte{lineAt(data, problem.Line), lineAt(data, problem.Line-1)} {
		switch text := bytes.TrimLeft(line, " "); {
		case bytes.HasPrefix(text, []byte("\t")):
			problem.Message += "; indent with spaces, not tabs"
		case bytes.HasPrefix(text, []byte("```")):
			problem.Message += "; remove the Markdown code fence"
		case bytes.Contains(text, []byte("\u00a0")):
			problem.Message += "; replace the non-breaking space, as copied from a web page, with a plain one"
		default:
			continue
		}
		break
	}
	return problem
}

// checkJSON holds a .json file to JSON's own grammar, since YAML would read a comment as data.
// One that does not even start as JSON is left to YAML, as the installer would leave it.
func checkJSON(data []byte) *Problem {
	if start := bytes.TrimSpace(data); json.Valid(data) || len(start) == 0 || !bytes.ContainsAny(start[:1], "{[/") {
		return nil
	}
	if known := knownCause(data); known != nil {
		return known
	}
	offset, message := len(data), "not valid JSON"
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		if isTooDeep(syntax) {
			return &Problem{Kind: ProblemLimit, Message: tooDeep}
		}
		offset, message = max(int(syntax.Offset)-1, 0), message+": "+syntax.Error()
	}
	if data[min(offset, len(data)-1)] == '/' || bytes.HasSuffix(bytes.TrimSpace(data[:offset]), []byte(",")) {
		message += "; JSON allows no comments, and no comma after the last item"
	}
	return problemAt(data, offset, message)
}

// isTooDeep recognises a decoder's own limit, which is far past ours.
func isTooDeep(err error) bool { return strings.Contains(err.Error(), "max depth") }

func knownCause(data []byte) *Problem {
	if offset := bytes.IndexByte(data, 0); offset >= 0 {
		return problemAt(data, offset, "the file holds NUL bytes, so it is binary or UTF-16 with no byte order mark; save it as UTF-8")
	}
	if offset := bytes.Index(data, []byte("\x1b[")); offset >= 0 {
		return problemAt(data, offset, "the file holds terminal colour codes; write it again with colour off")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if decoder.Decode(new(json.RawMessage)) == nil {
		if rest := bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n"); bytes.HasPrefix(rest, []byte("{")) {
			return problemAt(data, len(data)-len(rest), joinedJSON)
		}
	}
	for _, opener := range []string{"{{", "{%", "<%", "%{"} {
		if offset := bytes.Index(data, []byte(opener)); offset >= 0 && !insideQuotes(data, offset) {
			return problemAt(data, offset, unrenderedTemplate)
		}
	}
	if match := variableLine().FindIndex(data); match != nil {
		return problemAt(data, match[0], unrenderedTemplate)
	}
	return nil
}

// variableLine matches a line that envsubst or a shell is meant to replace with several.
var variableLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^ *\$(\{\w+\}|\w+|\(.*\))\s*$`) })

func insideQuotes(data []byte, offset int) bool {
	line := data[bytes.LastIndexByte(data[:offset], '\n')+1 : offset]
	return bytes.Count(line, []byte(`"`))%2 == 1 || bytes.Count(line, []byte(`'`))%2 == 1
}

func problemAt(data []byte, offset int, message string) *Problem {
	before := data[:offset]
	return &Problem{Kind: ProblemParse, Message: message, Position: Position{
		Line:   bytes.Count(before, []byte("\n")) + 1,
		Column: utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1,
	}}
}

func lineAt(data []byte, number int) []byte {
	for line := range bytes.Lines(data) {
		number--
		if number == 0 {
			return line
		}
	}
	return nil
}

func duplicateKeyMessage(key string, firstLine int32) string {
	cure := "remove one of them"
	if key == "apiVersion" || key == "kind" {
		cure = "if two manifests were joined, put --- between them"
	}
	return fmt.Sprintf("duplicate key %q, first on line %d; %s", key, firstLine, cure)
}

// IsUnrenderedTemplate reports whether the file failed to parse because it is a template, such as Helm's.
func (p *Problem) IsUnrenderedTemplate() bool { return p.Message == unrenderedTemplate }
