package main

import (
	"maps"
	"reflect"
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

// union returns a schema that accepts whatever a or b accepts. It drops a constraint on which they differ, unless it can merge the two.
func union(a, b object) object {
	merged := object{}
	for key, value := range a {
		if reflect.DeepEqual(value, b[key]) {
			merged[key] = value
			continue
		}
		switch key {
		case "items", "additionalProperties":
			if objectAt(a, key) != nil && objectAt(b, key) != nil {
				merged[key] = union(objectAt(a, key), objectAt(b, key))
			}
		case "enum":
			if b[key] != nil {
				onlyInA := difference(listAt(a, key), listAt(b, key))
				merged[key] = append(onlyInA, listAt(b, key)...)
			}
		case "required":
			merged[key] = intersection(listAt(a, key), listAt(b, key))
		}
	}
	properties := unionProperties(objectAt(a, "properties"), objectAt(b, "properties"))
	if len(properties) > 0 {
		merged["properties"] = properties
	}
	return merged
}

// unionProperties returns the properties of two schemas together. A property that both have gets the union of its two schemas.
func unionProperties(a, b object) object {
	merged := object{}
	maps.Copy(merged, a)
	for name, property := range b {
		if existing := objectAt(a, name); existing != nil {
			property = union(existing, property.(object))
		}
		merged[name] = property
	}
	return merged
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

// difference returns the values of a that are not in b.
func difference(a, b []any) []any {
	var values []any
	for _, value := range a {
		if !slices.Contains(b, value) {
			values = append(values, value)
		}
	}
	return values
}
