package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode"
	"unicode/utf16"

	"github.com/manifestlint/manifestlint/lint/checker"
)

// schemaVersion changes only if a field is removed or changes its meaning.
const schemaVersion = 1

type envelope struct {
	SchemaVersion int    `json:"schemaVersion"`
	ToolVersion   string `json:"toolVersion"`
	ExitCode      int    `json:"exitCode"`
	Settings
}

// JSON is the report for a program. docs/reports.md describes it.
func (r *Report) JSON() []byte {
	return marshal(struct {
		envelope
		*checker.Result
	}{r.envelope(), r.Result})
}

func (r *Report) envelope() envelope {
	return envelope{schemaVersion, r.ToolVersion, r.ExitCode, r.Settings}
}

func marshal[T any](value T) []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // reports hold only strings, finite numbers and lists of them
	}
	// JSON allows characters that a terminal acts on, such as U+009B.
	out := make([]byte, 0, encoded.Len())
	for _, r := range encoded.String() {
		switch {
		case r < unicode.MaxASCII:
			out = append(out, byte(r))
		case unicode.IsGraphic(r):
			out = append(out, string(r)...)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return out
}
