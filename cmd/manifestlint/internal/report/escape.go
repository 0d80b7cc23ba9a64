package report

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable escapes whatever a terminal would act on, or a reader could not see, line breaks included.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

const safeInShell = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./:=,@+-"

// ShellWord quotes a word for a POSIX shell, if it needs that.
func ShellWord(word string) string {
	if word != "" && strings.Trim(word, safeInShell) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// ShellCommand appends arguments to a command, quoting each for a POSIX shell.
func ShellCommand(command string, arguments ...string) string {
	words := []string{command}
	for _, argument := range arguments {
		words = append(words, ShellWord(argument))
	}
	return strings.Join(words, " ")
}
