package main

import (
	"slices"
)

// An object is a JSON object: a schema, or a part of one.
type object = map[string]any

// objectAt returns the object at a key, or nil if there is none.
func objectAt(parent object, key string) object {
	value, _ := parent[key].(object)
	return value
}

// listAt returns the list at a key, or nil if there is none.
func listAt(parent object, key string) []any {
	value, _ := parent[key].([]any)
	return value
}

// subschemas returns the schemas that a schema directly contains.
func subschemas(schema object) []object {
	candidates := slices.Concat(listAt(schema, "allOf"), listAt(schema, "anyOf"), listAt(schema, "oneOf"))
	candidates = append(candidates, schema["items"], schema["additionalProperties"], schema["not"])
	for _, property := range objectAt(schema, "properties") {
		candidates = append(candidates, property)
	}
	var found []object
	for _, candidate := range candidates {
		if subschema, ok := candidate.(object); ok {
			found = append(found, subschema)
		}
	}
	return found
}

// intersection returns the values of a that are also in b. The result is never nil.
func intersection(a, b []any) []any {
	values := []any{}
	for _, value := range a {
		if slices.Contains(b, value) {
			values = append(values, value)
		}
	}
	return values
}
