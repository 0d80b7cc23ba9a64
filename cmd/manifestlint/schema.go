package main

import (
	"errors"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/manifestlint/manifestlint/lint/configschema"
)

func schemaCommand() *cli.Command {
	return &cli.Command{
		Name:      "schema",
		Usage:     "print a JSON Schema of the install-config or the agent-config, for an editor",
		ArgsUsage: "install-config|agent-config",
		Description: `To use it with yaml-language-server, save it beside the config, and start the config with this line:
  # yaml-language-server: $schema=install-config.schema.json

Examples:
  manifestlint schema install-config --release 4.20 > install-config.schema.json`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "release", DefaultText: "any supported release", Usage: "list only the settings of the OpenShift release `X.Y`"},
			configFlag(),
		},
	}
}

func runSchema(c *cli.Context) (int, error) {
	var fields *configschema.Field
	name := strings.Join(c.Args().Slice(), " ")
	switch name {
	case "install-config":
		fields = configschema.InstallConfig()
	case "agent-config":
		fields = configschema.AgentConfig()
	default:
		return 0, errors.New("schema needs the name of a file: install-config or agent-config")
	}
	file, err := readConfig(c)
	if err != nil {
		return 0, err
	}
	target, err := readTarget(c, file)
	if err != nil {
		return 0, err
	}
	title := name + ".yaml of OpenShift " + target.Releases()
	return exitOK, writeStdout(c.Context, fields.JSONSchema(title, target))
}
