package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// toStructural converts a schema to the form that the validator uses, which loads several times as fast as OpenAPI's.
func toStructural(schema object) (object, error) {
	var props apiextensionsv1.JSONSchemaProps
	if err := convertViaJSON(schema, &props); err != nil {
		return nil, err
	}
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&props, &internal, nil); err != nil {
		return nil, err
	}
	converted, err := structural.NewStructural(&internal)
	if err != nil {
		return nil, err
	}
	var fields object
	if err := convertViaJSON(converted, &fields); err != nil {
		return nil, err
	}
	omitEmpty(fields)
	return fields, nil
}

// convertViaJSON encodes a value as JSON, and decodes that into another type.
func convertViaJSON[From, To any](from From, into *To) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// omitEmpty deletes the empty fields of an encoded structural schema, recursively, as omitempty would if its type had JSON tags.
func omitEmpty(fields object) {
	for key, value := range fields {
		for _, nested := range nestedStructs(fields, key) {
			omitEmpty(nested)
		}
		if isEmptyField(key, value) {
			delete(fields, key)
		}
	}
}

// nestedStructs returns the encoded structs that one field directly contains.
func nestedStructs(fields object, key string) []object {
	var candidates []any
	switch key {
	case "Object":
		return nil // this is a default or an enum value, and not a struct
	case "Properties":
		candidates = slices.Collect(maps.Values(objectAt(fields, key)))
	default:
		candidates = append(listAt(fields, key), fields[key])
	}
	var structs []object
	for _, candidate := range candidates {
		if nested, ok := candidate.(object); ok {
			structs = append(structs, nested)
		}
	}
	return structs
}

// isEmptyField reports whether a field of an encoded structural schema can be omitted.
func isEmptyField(key string, value any) bool {
	if value == nil {
		return true
	}
	switch key {
	case "Object":
		return false // a default or an enum value can be "" or false
	case "Default", "Example", "ValueValidation":
		nested, ok := value.(object)
		return ok && len(nested) == 0
	default:
		return value == "" || value == false
	}
}
