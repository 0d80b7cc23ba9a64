package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

// TestReleasedNamesAreKept checks that every released command, flag and rule id still exists.
func TestReleasedNamesAreKept(t *testing.T) {
	current := slices.Concat(commandNames(), ruleNames())
	for _, name := range linesOf(fixtures + "/released/names.txt") {
		if !slices.Contains(current, name) {
			t.Errorf("lost or changed: %s", name)
		}
	}
}

func linesOf(path string) []string {
	text := string(must(os.ReadFile(path)))
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

func commandNames() []string {
	var names []string
	for _, command := range newApp(new(int)).Commands {
		names = append(names, "command "+command.Name)
		for _, flag := range command.Flags {
			_, repeatable := flag.(*cli.StringSliceFlag)
			takesValue := flag.(cli.DocGenerationFlag).TakesValue()
			for _, name := range flag.Names() {
				names = append(names, fmt.Sprintf("flag %s %s value=%t repeatable=%t", command.Name, name, takesValue, repeatable))
			}
		}
	}
	return names
}

func ruleNames() []string {
	var names []string
	for _, rule := range builtInRules() {
		names = append(names, "rule "+rule.ID)
	}
	return names
}
