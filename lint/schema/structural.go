package schema

import (
	"maps"
	"slices"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// This file has helpers for Kubernetes' structural schemas.

// The types of OpenAPI.
const (
	mapType     = "object"
	listType    = "array"
	textType    = "string"
	integerType = "integer"
	numberType  = "number"
	booleanType = "boolean"
)

func ofType(name string) structural.Structural {
	return structural.Structural{Generic: structural.Generic{Type: name}}
}

func listOf(item structural.Structural) structural.Structural {
	list := ofType(listType)
	list.Items = &item
	return list
}

// schemaOfKey returns the schema of a map's key, or nil.
func schemaOfKey(s *structural.Structural, key string) *structural.Structural {
	if property, found := s.Properties[key]; found {
		return &property
	}
	if s.AdditionalProperties != nil {
		return s.AdditionalProperties.Structural
	}
	return nil
}

func sortedKeys(s *structural.Structural) []string { return slices.Sorted(maps.Keys(s.Properties)) }
