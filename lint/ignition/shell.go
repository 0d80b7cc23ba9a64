package ignition

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

var shellShebang = regexp.MustCompile(`^#! ?\S*(?:/| |/env +)(?:ba)?sh(?:\s|$)`)

func isShellScript(file *File) bool {
	if bytes.HasPrefix(file.content, []byte("#!")) {
		return shellShebang.Match(file.content)
	}
	return path.Ext(file.Path) == ".sh"
}

// shellDefects parses a script as bash, which is also the sh of RHCOS.
func (c *Config) shellDefects(file *File) []Defect {
	firstLine, _, _ := bytes.Cut(file.content, []byte("\n"))
	if bytes.HasPrefix(firstLine, []byte("#!")) && bytes.HasSuffix(firstLine, []byte("\r")) {
		return []Defect{{Line: 1, Predicate: "has Windows line endings, so it cannot be run"}}
	}
	script, err := parseBash(file.content)
	if err != nil {
		return []Defect{syntaxDefect(err)}
	}

	// Only a statement at the top level is sure to run.
	var defects []Defect
	for _, statement := range script.Stmts {
		sourced := sourcedFile(statement)
		if strings.HasSuffix(sourced, ".sh") && c.shouldShip(sourced) && !c.provides(sourced) {
			predicate := fmt.Sprintf("sources %s, which the config does not contain", sourced)
			defects = append(defects, Defect{Line: int(statement.Pos().Line()), Predicate: predicate})
		}
	}
	return defects
}

// subscript matches the unquoted index of an array.
var subscript = regexp.MustCompile(`\w\[[^\[\]\s"'` + "`" + `]+\]`)

// parseBash parses a script. The parser reads every index as arithmetic, whereas the key of an associative array can be any
// text, as in names[$nic.$vlan]. So if a script does not parse, it is tried again with each index replaced by a plain word.
func parseBash(content []byte) (*syntax.File, error) {
	parser := syntax.NewParser(syntax.Variant(syntax.LangBash))
	script, err := parser.Parse(bytes.NewReader(content), "")
	if err == nil {
		return script, nil
	}
	return parser.Parse(bytes.NewReader(subscript.ReplaceAllFunc(content, withPlainIndex)), "")
}

// withPlainIndex keeps the width of a match of subscript, so that an error keeps its column.
func withPlainIndex(match []byte) []byte {
	return fmt.Appendf(nil, "%s%s]", match[:len("a[")], strings.Repeat("x", len(match)-len("a[]")))
}

func syntaxDefect(err error) Defect {
	defect := Defect{Predicate: "is not valid shell"}
	var position syntax.Pos
	if parseError, ok := errors.AsType[syntax.ParseError](err); ok {
		position = parseError.Pos
		defect.Predicate += ": " + quotedText.ReplaceAllStringFunc(parseError.Text, onlyIfSyntax)
	}
	if languageError, ok := errors.AsType[syntax.LangError](err); ok {
		position = languageError.Pos
		defect.Predicate += ": it uses syntax that bash does not have"
	}
	defect.Line = int(position.Line())
	defect.Column = int(position.Col())
	return defect
}

var (
	// quotedText matches a part of the parser's message that may come from the script.
	quotedText = regexp.MustCompile("`[^`]*`|\"(?:[^\"\\\\]|\\\\.)*\"|'[^']*'")
	letters    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[\pL\d_]+`)
	})
)

// onlyIfSyntax keeps a quoted text if it has only operators, keywords and the parser's own placeholders. Any other word could be a password.
func onlyIfSyntax(quoted string) string {
	for _, word := range letters().FindAllString(quoted, -1) {
		isPlaceholder := word == "foo" || word == "cond" || word == "x" || word == "y"
		if !syntax.IsKeyword(word) && !isPlaceholder && word != "elif" {
			return "a word"
		}
	}
	return quoted
}

// sourcedFile returns the path that a statement such as ". /usr/local/bin/common.sh" reads, or "".
func sourcedFile(statement *syntax.Stmt) string {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if !isCall || len(call.Args) < 2 {
		return ""
	}
	if command := call.Args[0].Lit(); command != "." && command != "source" {
		return ""
	}
	return call.Args[1].Lit()
}
