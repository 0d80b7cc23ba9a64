package lookup

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// CloudConfigValues returns each value of one key in a cloud provider's config, which is INI or flat JSON.
func CloudConfigValues(config *manifest.Node, key string) (values []manifest.Location) {
	text := config.Text()
	// JSON that holds a credential reads as YAML once it is redacted, so its first character does not tell.
	document, _ := config.Embedded(text)
	if document.IsMap() {
		if !document.Key(key).IsEmpty() {
			values = append(values, lint.AtNode(document.Key(key)))
		}
		return values
	}
	line := 0
	for entry := range strings.Lines(text) {
		line++
		name, value, _ := strings.Cut(entry, "=")
		if strings.TrimSpace(name) != key || strings.TrimSpace(value) == "" {
			continue
		}
		at := manifest.Location{Value: strings.Trim(value, " \t\r\n\""), Position: config.Position()}
		// Only a literal block keeps its lines.
		if config.End().Line >= at.Line+line {
			at.Line += line
			at.Column = 1
		}
		values = append(values, at)
	}
	return values
}
