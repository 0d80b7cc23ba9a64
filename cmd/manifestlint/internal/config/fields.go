package config

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// addField reads a row that the user adds to a platform's table of fields.
func (r *reader) addField(entry *manifest.Node) {
	r.allowKeys(entry, "platform", "capi", "mapi", "spellings", "default", "reason")
	field := cluster.Field{
		Platform:  r.requiredText(entry.Key("platform")),
		CAPI:      r.text(entry.Key("capi")),
		MAPI:      r.text(entry.Key("mapi")),
		Default:   r.text(entry.Key("default")),
		Spellings: map[string]string{},
	}
	for _, equivalent := range r.entries(entry.Key("spellings")) {
		field.Spellings[equivalent.Name()] = r.requiredText(equivalent)
	}
	// A missing platform has already been reported.
	if err := field.Validate(); err != nil && field.Platform != "" {
		r.fail(entry.Position(), "%v", err)
	}
	// A field of only one layer is exempt from the comparison, which needs a reason.
	isInOneLayer := (field.CAPI == "") != (field.MAPI == "")
	if isInOneLayer {
		r.requiredText(entry.Key("reason"))
	}
	r.Fields = append(r.Fields, field)
}
