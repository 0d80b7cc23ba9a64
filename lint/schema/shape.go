package schema

import (
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Shape describes one field of an API. The zero Shape is a field that the API does not have.
type Shape struct {
	// schema is a value, as it is in its parent's map. A pointer would cost an allocation for each look-up.
	schema structural.Structural
	exists bool
}

// shapeOf takes a schema that may be nil.
func shapeOf(schema *structural.Structural) Shape {
	if schema == nil {
		return Shape{}
	}
	return Shape{schema: *schema, exists: true}
}

// ProviderSpec returns the shape of one of Machine API's provider specs, in the newest release.
func (l *Library) ProviderSpec(kind string) Shape {
	found := l.fragment(providerGroup, kind)
	if found == nil {
		return Shape{}
	}
	return shapeOf(found.newest())
}

// InfraSpec returns the shape of the spec of a Cluster API infrastructure kind, in its latest version.
func (l *Library) InfraSpec(kind string) Shape {
	found := l.lookUp(infraGroup, kind)
	if found == nil {
		return Shape{}
	}
	return shapeOf(schemaOfKey(found.latestVersion().newest(), "spec"))
}

// Exists reports whether the API has the field.
func (s Shape) Exists() bool { return s.exists }

// IsPointer reports whether the API's Go type tells a zero from no value.
func (s Shape) IsPointer() bool { return s.Exists() && s.schema.Nullable }

// IsIntOrString reports whether 2 and "2" are both allowed, and differ.
func (s Shape) IsIntOrString() bool { return s.Exists() && s.schema.XIntOrString }

// IsOpenMap reports whether the keys are of the user's choosing.
func (s Shape) IsOpenMap() bool { return s.Exists() && s.schema.AdditionalProperties != nil }

// Key finds a key as Go's decoder does, in any case, and returns it as the API writes it.
func (s Shape) Key(key string) (canonical string, below Shape) {
	if !s.exists || s.schema.XPreserveUnknownFields {
		return key, s
	}
	if exact, found := s.schema.Properties[key]; found {
		return key, Shape{schema: exact, exists: true}
	}
	if open := s.schema.AdditionalProperties; open != nil && open.Structural != nil {
		return key, shapeOf(open.Structural)
	}
	for name, property := range s.schema.Properties {
		if strings.EqualFold(name, key) {
			return name, Shape{schema: property, exists: true}
		}
	}
	return key, Shape{}
}

// Item returns the shape of a list's items.
func (s Shape) Item() Shape {
	if !s.Exists() || s.schema.XPreserveUnknownFields {
		return s
	}
	return shapeOf(s.schema.Items)
}

// Fields returns the path of every single value, open map and list of single values, such as "disks[].size".
func (s Shape) Fields() []string {
	var paths []string
	for _, key := range sortedKeys(&s.schema) {
		below := Shape{schema: s.schema.Properties[key], exists: true}
		if below.schema.Items != nil {
			key += "[]"
			below = below.Item()
		}
		inner := below.Fields()
		if len(inner) == 0 {
			paths = append(paths, key)
		}
		for _, path := range inner {
			paths = append(paths, key+"."+path)
		}
	}
	return paths
}

// IsList reports whether the field takes a list.
func (s Shape) IsList() bool { return s.Exists() && s.schema.Type == listType }

// ScalarType returns the type of a single value. It is NullType if the API takes several types, or none of them.
func (s Shape) ScalarType() manifest.ScalarType {
	if !s.Exists() || s.IsIntOrString() {
		return manifest.NullType
	}
	switch s.schema.Type {
	case textType:
		return manifest.StringType
	case integerType, numberType:
		return manifest.NumberType
	case booleanType:
		return manifest.BoolType
	default:
		return manifest.NullType
	}
}

// Choices returns the texts that an enumeration allows.
func (s Shape) Choices() (choices []string) {
	if !s.Exists() || s.schema.ValueValidation == nil {
		return nil
	}
	for _, choice := range s.schema.ValueValidation.Enum {
		if text, isText := choice.Object.(string); isText && text != "" {
			choices = append(choices, text)
		}
	}
	return choices
}
