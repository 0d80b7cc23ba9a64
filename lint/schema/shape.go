package schema

import (
	"maps"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Shape is what an API has at one place. The zero Shape is a place that it does not have.
type Shape struct{ schema *structural.Structural }

// ProviderSpec gives the shape of one of Machine API's provider specs.
func (l *Library) ProviderSpec(kind string) Shape { return Shape{l.part(providerGroup, kind)} }

// InfraSpec gives the shape of the spec of a Cluster API infrastructure kind, in its latest version.
func (l *Library) InfraSpec(kind string) Shape {
	found := l.kinds[groupKind{infraGroup, kind}]
	if found == nil {
		return Shape{}
	}
	return Shape{valueAt(found.versions[slices.Max(found.versionNames())]().schema, "spec")}
}

// Exists reports whether the API has the place.
func (s Shape) Exists() bool { return s.schema != nil }

// IsPointer reports whether the API's Go type tells a zero from no value.
func (s Shape) IsPointer() bool { return s.Exists() && s.schema.Nullable }

// IsIntOrString reports whether 2 and "2" are both allowed, and differ.
func (s Shape) IsIntOrString() bool { return s.Exists() && s.schema.XIntOrString }

// IsOpenMap reports whether the keys are of the user's choosing.
func (s Shape) IsOpenMap() bool { return s.Exists() && s.schema.AdditionalProperties != nil }

// Key finds a key as Go's decoder does, in any case, and gives the API's own spelling of it.
func (s Shape) Key(key string) (spelling string, below Shape) {
	if !s.Exists() || s.schema.XPreserveUnknownFields {
		return key, s
	}
	if exact := valueAt(s.schema, key); exact != nil {
		return key, Shape{exact}
	}
	for name := range s.schema.Properties {
		if strings.EqualFold(name, key) {
			return name, Shape{valueAt(s.schema, name)}
		}
	}
	return key, Shape{}
}

// Item is the shape of a list's items.
func (s Shape) Item() Shape {
	if !s.Exists() || s.schema.XPreserveUnknownFields {
		return s
	}
	return Shape{s.schema.Items}
}

// Fields lists the path of every single value, open map and list of single values, such as "disks[].size".
func (s Shape) Fields() []string {
	var paths []string
	for _, key := range slices.Sorted(maps.Keys(s.schema.Properties)) {
		below := Shape{valueAt(s.schema, key)}
		if below.schema.Items != nil {
			key, below = key+"[]", below.Item()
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

// IsList reports whether the place takes a list.
func (s Shape) IsList() bool { return s.Exists() && s.schema.Type == listType }

// ScalarType is the type of a single value. It is Null if the API takes several types, or none of them.
func (s Shape) ScalarType() manifest.ScalarType {
	if !s.Exists() || s.IsIntOrString() {
		return manifest.NullType
	}
	return map[string]manifest.ScalarType{textType: manifest.StringType, integerType: manifest.NumberType, "number": manifest.NumberType, booleanType: manifest.BoolType}[s.schema.Type]
}

// Choices are the texts that an enumeration allows.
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
