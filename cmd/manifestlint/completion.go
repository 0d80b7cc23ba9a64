package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a shell's completion script",
		ArgsUsage: "bash|zsh|fish",
		Description: `Examples:
  source <(manifestlint completion bash)
  manifestlint completion fish | source`,
	}
}

// zshPreamble lets zsh use a completion function that was written for bash.
const zshPreamble = "autoload -U +X compinit bashcompinit && { (($+functions[compdef])) || compinit; } && bashcompinit\n"

func runCompletion(c *cli.Context) (int, error) {
	var script string
	var err error
	switch strings.Join(c.Args().Slice(), " ") {
	case "bash":
		script = bashCompletion(c.App)
	case "zsh":
		script = zshPreamble + bashCompletion(c.App)
	case "fish":
		script, err = c.App.ToFishCompletion()
	default:
		err = errors.New("completion needs a shell: bash, zsh or fish")
	}
	if err != nil {
		return 0, err
	}
	return exitOK, writeStdout(c.Context, []byte(script))
}

func bashCompletion(app *cli.App) string {
	var commands, ids []string
	var flagCases strings.Builder
	for _, command := range app.VisibleCommands() {
		flags := []string{"--help"}
		for _, flag := range command.VisibleFlags() {
			flags = append(flags, "--"+flag.Names()[0])
		}
		commands = append(commands, command.Name)
		fmt.Fprintf(&flagCases, "    %s:*:-*) choices=%q ;;\n", command.Name, strings.Join(flags, " "))
	}
	for _, rule := range builtInRules() {
		ids = append(ids, rule.ID)
	}
	return fmt.Sprintf(`_manifestlint() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} choices=
  case ${COMP_WORDS[1]}:$previous:$current in
    diff:--format:* | rules:--format:*) choices="text json" ;;
    check:--format:* | repeat:--format:*) choices=%q ;;
    *:--format:*) choices=%q ;;
    *:--fail-on:*) choices="error warning info never" ;;
    *:--color:*) choices="auto always never" ;;
%s    *:--require:* | *:--disable:* | rules:rules:*) choices=%q ;;
    schema:schema:*) choices="install-config agent-config" ;;
    completion:*) choices="bash zsh fish" ;;
  esac
  ((COMP_CWORD == 1)) && choices=%q
  # shellcheck disable=SC2207 # no choice holds a space
  COMPREPLY=($(compgen -W "$choices" -- "$current"))
}
complete -o default -F _manifestlint manifestlint
`,
		strings.Join(formatNames, " "),
		strings.Join(commentFormatNames, " "),
		flagCases.String(),
		strings.Join(ids, " "),
		strings.Join(commands, " ")+" --help --version",
	)
}
