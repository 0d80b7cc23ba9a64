package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/baseline"
)

// docs/json.md describes the JSON of each command.
var jsonFormat = Format{Name: "json", FileName: "manifestlint.json", Render: renderJSON}

// schemaVersion changes only if a field is removed or changes its meaning.
const schemaVersion = 1

// A JSONHeader has the fields with which every JSON report starts.
type JSONHeader struct {
	SchemaVersion int    `json:"schemaVersion"`
	ToolVersion   string `json:"toolVersion"`
	ExitCode      int    `json:"exitCode"`
	Settings
	Baseline *baseline.Comparison `json:"baseline,omitempty"`
}

// JSONHeader returns the header for the run's JSON report.
func (s *RunFacts) JSONHeader() JSONHeader {
	return JSONHeader{SchemaVersion: schemaVersion, ToolVersion: s.ToolVersion, ExitCode: s.ExitCode, Settings: s.Settings, Baseline: s.Baseline}
}

func renderJSON(d *Document, _ Options) []byte {
	return marshal(d.JSON)
}

// marshal returns indented JSON that is safe to print: it also escapes the characters that JSON allows and a terminal
// acts on, such as U+009B.
func marshal(value any) []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // reports hold only strings, finite numbers and lists of them
	}
	out := make([]byte, 0, encoded.Len())
	for _, r := range encoded.String() {
		if r < unicode.MaxASCII || unicode.IsGraphic(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}
