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
	command, rest := cutCommand(app, args[1:])
	if command == nil {
		return args, nil
	}
	start := []string{args[0], command.Name}

	var flags, paths []string
	for len(rest) > 0 {
		arg := rest[0]
		rest = rest[1:]
		if arg == "--" {
			paths = append(paths, rest...)
			break
		}
		if arg == "-" || !strings.HasPrefix(arg, "-") {
			paths = append(paths, arg)
			continue
		}

		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if name == "h" || name == "help" {
			return append(start, "--help"), nil
		}
		flag := flagNamed(command, name)
		if flag == nil || !flag.TakesValue() {
			flags = append(flags, arg)
			continue
		}
		if !hasValue {
			if len(rest) == 0 {
				return nil, fmt.Errorf("%s needs a value", arg)
			}
			value = rest[0]
			rest = rest[1:]
		}
		// Always use the long name, because the library rejects a flag that is given under both of its names.
		flags = append(flags, "--"+flag.Names()[0]+"="+value)
	}
	return slices.Concat(start, flags, []string{"--"}, paths), nil
}

// cutCommand returns the command that the arguments name, and the other arguments. The command is nil if there is none.
func cutCommand(app *cli.App, args []string) (*cli.Command, []string) {
	for i, arg := range args {
		if command := app.Command(arg); command != nil {
			return command, slices.Concat(args[:i], args[i+1:])
		}
		// A first argument that is not a flag is meant as the command, even if it is mistyped.
		if i == 0 && !strings.HasPrefix(arg, "-") {
			break
		}
	}
	return nil, nil
}

// flagNamed returns the command's flag that has this name or alias, or nil.
func flagNamed(command *cli.Command, name string) cli.DocGenerationFlag {
	for _, flag := range command.Flags {
		documented, ok := flag.(cli.DocGenerationFlag)
		if ok && slices.Contains(flag.Names(), name) {
			return documented
		}
	}
	return nil
}
