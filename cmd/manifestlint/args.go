package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst puts the arguments in the one order that urfave/cli reads: the command, its flags,
// and then the paths. Otherwise a flag after a path would be taken for another path.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	at := slices.IndexFunc(args[1:], func(arg string) bool { return app.Command(arg) != nil }) + 1
	if at == 0 || at > 1 && !strings.HasPrefix(args[1], "-") {
		return args, nil
	}
	command := app.Command(args[at])
	rest := slices.Concat(args[1:at], args[at+1:])
	ordered, paths := []string{args[0], command.Name}, []string{"--"}
	for i := 0; i < len(rest); i++ {
		name, value, hasValue := strings.Cut(strings.TrimLeft(rest[i], "-"), "=")
		flag := flagNamed(command, name)
		switch {
		case rest[i] == "--":
			return slices.Concat(ordered, paths, rest[i+1:]), nil
		case rest[i] == "-" || !strings.HasPrefix(rest[i], "-"):
			paths = append(paths, rest[i])
		case name == "h" || name == "help":
			return []string{args[0], command.Name, "--help"}, nil
		case flag == nil || !flag.TakesValue():
			ordered = append(ordered, rest[i])
		case !hasValue && i+1 == len(rest):
			return nil, fmt.Errorf("%s needs a value", rest[i])
		default:
			if !hasValue {
				i++
				value = rest[i]
			}
			// The library refuses a flag that is given in both its short and its long form.
			ordered = append(ordered, "--"+flag.Names()[0]+"="+value)
		}
	}
	return append(ordered, paths...), nil
}

func flagNamed(command *cli.Command, name string) cli.DocGenerationFlag {
	for _, flag := range command.Flags {
		if documented, ok := flag.(cli.DocGenerationFlag); ok && slices.Contains(flag.Names(), name) {
			return documented
		}
	}
	return nil
}
