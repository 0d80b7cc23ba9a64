package schema

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
)

// This file merges the schemas of several releases, for input that could be of any of them.

// union returns a schema that accepts whatever a or b accepts. It changes neither. If one is nil, it returns the other.
func union(a, b *structural.Structural) *structural.Structural {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	if a.Type != b.Type {
		return &structural.Structural{Extensions: structural.Extensions{XPreserveUnknownFields: true}}
	}
	merged := *a
	merged.Nullable = a.Nullable || b.Nullable
	merged.XPreserveUnknownFields = a.XPreserveUnknownFields || b.XPreserveUnknownFields
	if a.Default.Object == nil {
		merged.Default = b.Default
	}
	if !reflect.DeepEqual(a.XListType, b.XListType) || !slices.Equal(a.XListMapKeys, b.XListMapKeys) {
		merged.XListType = nil
		merged.XListMapKeys = nil
	}
	merged.ValueValidation = unionOfConstraints(a.ValueValidation, b.ValueValidation)
	merged.Items = union(a.Items, b.Items)
	merged.Properties = unionOfProperties(a.Properties, b.Properties)
	merged.AdditionalProperties = cmp.Or(a.AdditionalProperties, b.AdditionalProperties)
	if a.AdditionalProperties != nil && b.AdditionalProperties != nil {
		values := union(a.AdditionalProperties.Structural, b.AdditionalProperties.Structural)
		merged.AdditionalProperties = &structural.StructuralOrBool{Bool: true, Structural: values}
	}
	return &merged
}

func unionOfProperties(a, b map[string]structural.Structural) map[string]structural.Structural {
	if a == nil {
		return b
	}
	merged := maps.Clone(a)
	for name, property := range b {
		if own, isShared := a[name]; isShared {
			property = *union(&own, &property)
		}
		merged[name] = property
	}
	return merged
}

// unionOfConstraints returns the looser form of each constraint that both have. Either may be nil, for none.
func unionOfConstraints(a, b *structural.ValueValidation) *structural.ValueValidation {
	if a == nil || b == nil {
		return nil
	}
	merged := &structural.ValueValidation{
		Format:           ifEqual(a.Format, b.Format),
		Maximum:          higherLimit(a.Maximum, b.Maximum),
		Minimum:          lowerLimit(a.Minimum, b.Minimum),
		ExclusiveMaximum: a.ExclusiveMaximum && b.ExclusiveMaximum,
		ExclusiveMinimum: a.ExclusiveMinimum && b.ExclusiveMinimum,
		MaxLength:        higherLimit(a.MaxLength, b.MaxLength),
		MinLength:        lowerLimit(a.MinLength, b.MinLength),
		MaxItems:         higherLimit(a.MaxItems, b.MaxItems),
		MinItems:         lowerLimit(a.MinItems, b.MinItems),
		MaxProperties:    higherLimit(a.MaxProperties, b.MaxProperties),
		MinProperties:    lowerLimit(a.MinProperties, b.MinProperties),
		MultipleOf:       ifEqual(a.MultipleOf, b.MultipleOf),
		Pattern:          eitherPattern(a.Pattern, b.Pattern),
		Enum:             eitherEnum(a.Enum, b.Enum),
		AllOf:            ifEqual(a.AllOf, b.AllOf),
		OneOf:            ifEqual(a.OneOf, b.OneOf),
		AnyOf:            ifEqual(a.AnyOf, b.AnyOf),
		Not:              ifEqual(a.Not, b.Not),
	}
	for _, key := range a.Required {
		if slices.Contains(b.Required, key) {
			merged.Required = append(merged.Required, key)
		}
	}
	return merged
}

// ifEqual returns a constraint that both schemas have, and the zero value if they differ.
func ifEqual[T any](a, b T) T {
	if reflect.DeepEqual(a, b) {
		return a
	}
	var none T
	return none
}

func higherLimit[T cmp.Ordered](a, b *T) *T {
	if a == nil || b == nil {
		return nil
	}
	return new(max(*a, *b))
}

func lowerLimit[T cmp.Ordered](a, b *T) *T {
	if a == nil || b == nil {
		return nil
	}
	return new(min(*a, *b))
}

func eitherPattern(a, b string) string {
	switch {
	case a == "" || b == "":
		return ""
	case a == b || strings.Contains(a, "(?:"+b+")"):
		return a
	default:
		return "(?:" + a + ")|(?:" + b + ")"
	}
}

func eitherEnum(a, b []structural.JSON) []structural.JSON {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	merged := slices.Clone(a)
	for _, value := range b {
		if !slices.Contains(merged, value) {
			merged = append(merged, value)
		}
	}
	return merged
}
