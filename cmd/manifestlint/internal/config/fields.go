package config

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func (r *reader) addField(entry *manifest.Node) {
	r.allow(entry, "platform", "capi", "mapi", "spellings", "default", "reason")
	field := cluster.Field{
		Platform: r.required(entry.Key("platform")), CAPI: r.text(entry.Key("capi")), MAPI: r.text(entry.Key("mapi")),
		Spellings: map[string]string{}, Default: r.text(entry.Key("default")),
	}
	for _, spelling := range r.entries(entry.Key("spellings")) {
		field.Spellings[spelling.Name()] = r.required(spelling)
	}
	if err := field.Validate(); err != nil && field.Platform != "" {
		r.fail(entry.Position(), "%v", err)
	}
	if (field.CAPI == "") != (field.MAPI == "") {
		r.required(entry.Key("reason"))
	}
	r.Fields = append(r.Fields, field)
}
