package configschema

import (
	"encoding/json"

	"github.com/manifestlint/manifestlint/lint/release"
)

// A jsonSchema is the part of JSON Schema draft 7 that describes a config.
type jsonSchema struct {
	Schema string   `json:"$schema,omitempty"`
	Title  string   `json:"title,omitempty"`
	Type   []string `json:"type,omitempty"`
	// Enum has nil for null.
	Enum       []*json.RawMessage     `json:"enum,omitempty"`
	Properties map[string]*jsonSchema `json:"properties,omitempty"`
	// AdditionalProperties is false or a schema.
	AdditionalProperties json.RawMessage `json:"additionalProperties,omitempty"`
	Items                *jsonSchema     `json:"items,omitempty"`
}

// JSONSchema returns a schema for an editor, with the fields and values that the target may have.
// Unlike the installer, it wants each key in its usual letter case.
func (f *Field) JSONSchema(title string, target release.Target) []byte {
	schema := f.jsonSchema(target)
	schema.Schema = "http://json-schema.org/draft-07/schema#"
	schema.Title = title
	text, _ := json.MarshalIndent(schema, "", "  ") // it has only strings, lists and maps
	return append(text, '\n')
}

func (f *Field) jsonSchema(target release.Target) *jsonSchema {
	if f.kind == kindAny {
		return &jsonSchema{}
	}
	schema := &jsonSchema{Type: []string{string(f.kind), "null"}}
	switch {
	case len(f.values) > 0:
		schema.Enum = f.jsonEnum(target)
	case f.kind == kindString:
		schema.Type = append(schema.Type, "number", "boolean")
	case f.kind == kindArray:
		schema.Items = f.element.jsonSchema(target)
	case f.element != nil:
		schema.AdditionalProperties, _ = json.Marshal(f.element.jsonSchema(target))
	case f.kind == kindObject:
		schema.AdditionalProperties = json.RawMessage("false")
		schema.Properties = map[string]*jsonSchema{}
		for _, key := range f.keys {
			if key.releases.includes(target) {
				schema.Properties[key.name] = key.jsonSchema(target)
			}
		}
	}
	return schema
}

// jsonEnum lists the field's values, and then those that ask for its default.
func (f *Field) jsonEnum(target release.Target) []*json.RawMessage {
	texts := f.valuesFor(target)
	if f.kind == kindString {
		texts = append(texts, "")
	}
	var values []*json.RawMessage
	for _, text := range texts {
		value := json.RawMessage(text)
		if f.kind == kindString {
			value, _ = json.Marshal(text)
		}
		values = append(values, &value)
	}
	return append(values, nil)
}
