package lookup

import (
	"regexp"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// CloudConfigValues returns each value of one key in a cloud provider's config, which is INI, YAML or JSON.
// In the last two, the key is a path.
func CloudConfigValues(config *manifest.Node, key string) (values []manifest.Location) {
	// JSON that holds a credential reads as YAML once it is redacted, so its first character does not tell.
	document, _ := config.Embedded(config.Text())
	if document.IsMap() {
		for _, value := range document.All(key) {
			if !value.IsEmpty() {
				values = append(values, lint.AtNode(value))
			}
		}
		return values
	}
	for _, option := range CloudOptions(config) {
		if option.Name == key && option.Value != "" {
			values = append(values, manifest.Location{Value: option.Value, Position: option.Position})
		}
	}
	return values
}

// A CloudOption is one line of a cloud provider's config in INI. Its name is empty if the line cannot be read.
type CloudOption struct {
	// Section has no subsection: it is VirtualCenter for [VirtualCenter "a"].
	Section, Name, Value string
	manifest.Position
}

var (
	sectionLine = regexp.MustCompile(`^\[\s*([\w-]+).*\]`)
	// An option with no value is a boolean that is true.
	optionLine = regexp.MustCompile(`^([\w-]+)\s*(?:=\s*("[^"]*"|[^#;]*)|$)`)
)

// CloudOptions lists the options of a config in INI, with their lines.
func CloudOptions(config *manifest.Node) []CloudOption {
	var options []CloudOption
	section := ""
	number := 0
	for line := range strings.Lines(config.Text()) {
		number++
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || line[0] == ';' {
			continue
		}
		if match := sectionLine.FindStringSubmatch(line); match != nil {
			section = match[1]
			continue
		}
		option := CloudOption{Section: section, Position: config.Position()}
		if match := optionLine.FindStringSubmatch(line); match != nil {
			option.Name = match[1]
			option.Value = strings.Trim(match[2], " \t\"")
		}
		// Only a literal block keeps its lines.
		if config.End().Line >= option.Line+number {
			option.Line += number
			option.Column = 1
		}
		options = append(options, option)
	}
	return options
}
