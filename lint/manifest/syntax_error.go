package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// This file explains why a file does not parse, and what to do about it.

const (
	unrenderedTemplate = "this is an unrendered template; render it first, and check the result"
	joinedJSON         = "the file contains several top-level JSON objects; " +
		"put them in one array (jq -s .), or separate them with --- in a .yaml file"
)

// IsUnrenderedTemplate reports whether the file failed to parse because it is a template, such as Helm's.
func (p *Problem) IsUnrenderedTemplate() bool { return p.Message == unrenderedTemplate }

// explainSyntax turns the decoder's error into a problem that names its likely cause.
func explainSyntax(data []byte, err error) *Problem {
	if isTooDeep(err) {
		return &Problem{Kind: ProblemLimit, Message: tooDeep}
	}
	if known := knownCause(data); known != nil {
		return known
	}
	problem := &Problem{Kind: ProblemParse, Message: "not valid YAML"}
	if loadError, ok := errors.AsType[*yaml.LoadError](err); ok {
		problem.Line = loadError.Mark.Line
		problem.Column = loadError.Mark.Column
		problem.Message += ": " + loadError.Message
		if strings.Contains(loadError.Message, "unknown anchor") {
			// The name may be an unquoted password that starts with *.
			problem.Message = "not valid YAML: an alias refers to an undefined anchor; if a value starts with *, quote it"
		}
	}
	// The decoder may notice a mistake one line late.
	problem.Message += cmp.Or(adviceFor(lineAt(data, problem.Line)), adviceFor(lineAt(data, problem.Line-1)))
	return problem
}

// adviceFor returns the end of the message for a line with a common mistake, and "" for any other.
func adviceFor(line []byte) string {
	text := bytes.TrimLeft(line, " ")
	switch {
	case bytes.HasPrefix(text, []byte("\t")):
		return "; indent with spaces, not tabs"
	case bytes.HasPrefix(text, []byte("```")):
		return "; remove the Markdown code fence"
	case bytes.Contains(text, []byte("\u00a0")):
		return "; replace the non-breaking space (often copied from a web page) with a normal space"
	default:
		return ""
	}
}

// checkJSON checks a .json file against JSON's own grammar, since YAML would read a comment as data.
// A file that does not even start as JSON is left to YAML, as the installer would leave it.
func checkJSON(data []byte) *Problem {
	if !startsAsJSON(data) || json.Valid(data) {
		return nil
	}
	if known := knownCause(data); known != nil {
		return known
	}
	offset := len(data)
	message := "not valid JSON"
	err := json.Unmarshal(data, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if isTooDeep(syntax) {
			return &Problem{Kind: ProblemLimit, Message: tooDeep}
		}
		offset = max(int(syntax.Offset)-1, 0)
		message += ": " + syntax.Error()
	}
	isComment := data[min(offset, len(data)-1)] == '/'
	followsComma := bytes.HasSuffix(bytes.TrimSpace(data[:offset]), []byte(","))
	if isComment || followsComma {
		message += "; JSON does not allow comments or trailing commas"
	}
	return problemAtOffset(data, offset, message)
}

// startsAsJSON reports whether a text starts with a bracket or a comment.
func startsAsJSON(data []byte) bool {
	text := bytes.TrimSpace(data)
	return len(text) > 0 && bytes.ContainsAny(text[:1], "{[/")
}

// isTooDeep reports whether an error is a decoder's own depth limit, which is far past ours.
func isTooDeep(err error) bool { return strings.Contains(err.Error(), "max depth") }

// knownCause returns a problem if a text that does not parse is recognisably not one YAML or JSON stream, and otherwise nil.
func knownCause(data []byte) *Problem {
	if offset := bytes.IndexByte(data, 0); offset >= 0 {
		return problemAtOffset(data, offset, "the file contains NUL bytes, so it is binary or UTF-16 without a byte order mark; save it as UTF-8")
	}
	if offset := bytes.Index(data, []byte("\x1b[")); offset >= 0 {
		return problemAtOffset(data, offset, "the file contains terminal colour codes; generate it again with colour turned off")
	}
	if offset := indexOfSecondJSONObject(data); offset >= 0 {
		return problemAtOffset(data, offset, joinedJSON)
	}
	if offset := indexOfTemplateSyntax(data); offset >= 0 {
		return problemAtOffset(data, offset, unrenderedTemplate)
	}
	return nil
}

// indexOfSecondJSONObject returns the offset of a JSON object that directly follows the text's first value, or -1.
func indexOfSecondJSONObject(data []byte) int {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(new(json.RawMessage)); err != nil {
		return -1
	}
	rest := bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n")
	if !bytes.HasPrefix(rest, []byte("{")) {
		return -1
	}
	return len(data) - len(rest)
}

// variableLine matches a line that envsubst or a shell is meant to replace with several.
var variableLine = regexp.MustCompile(`(?m)^ *\$(\{\w+\}|\w+|\(.*\))\s*$`)

// indexOfTemplateSyntax returns the offset of something that only a template has, or -1.
func indexOfTemplateSyntax(data []byte) int {
	for _, opener := range []string{"{{", "{%", "<%", "%{"} {
		offset := bytes.Index(data, []byte(opener))
		if offset >= 0 && !isInsideQuotes(data, offset) {
			return offset
		}
	}
	if match := variableLine.FindIndex(data); match != nil {
		return match[0]
	}
	return -1
}

func isInsideQuotes(data []byte, offset int) bool {
	before := lineUpTo(data, offset)
	return bytes.Count(before, []byte(`"`))%2 == 1 || bytes.Count(before, []byte(`'`))%2 == 1
}

func problemAtOffset(data []byte, offset int, message string) *Problem {
	position := Position{
		Line:   bytes.Count(data[:offset], []byte("\n")) + 1,
		Column: utf8.RuneCount(lineUpTo(data, offset)) + 1,
	}
	return &Problem{Kind: ProblemParse, Position: position, Message: message}
}

// lineUpTo returns what comes before an offset on its line.
func lineUpTo(data []byte, offset int) []byte {
	return data[bytes.LastIndexByte(data[:offset], '\n')+1 : offset]
}

// lineAt returns a line by its number, counting from 1, or nil.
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
	advice := "remove one of them"
	if key == "apiVersion" || key == "kind" {
		advice = "if two manifests were joined, put --- between them"
	}
	return fmt.Sprintf("duplicate key %q, first on line %d; %s", key, firstLine, advice)
}

// CheckJSONObject returns a problem unless a text in UTF-8 is one JSON object. It is for a file that is never read as YAML.
func CheckJSONObject(data []byte) *Problem {
	text := bytes.TrimSpace(data)
	if len(text) == 0 {
		return &Problem{Kind: ProblemParse, Message: "the file is empty"}
	}
	if text[0] != '{' {
		return &Problem{Kind: ProblemParse, Message: "not a JSON object"}
	}
	if json.Valid(data) {
		return nil
	}
	err := json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage))
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return problemAtOffset(data, len(data), "not valid JSON: the file is truncated")
	}
	return checkJSON(data)
}
