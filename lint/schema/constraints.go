package schema

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// CheckConstraints adds the violations of metadata, and those that Kubernetes' validator and Ignition's find.
// A second call does nothing.
func (v *Validation) CheckConstraints() { v.constraintsOnce.Do(v.checkConstraints) }

func (v *Validation) checkConstraints() {
	if v.variant == nil || v.isKnownValid {
		return
	}
	// A server has accepted a live object already, unless it is to be created again.
	if v.object.IsLive() && !v.IsFinal {
		return
	}
	v.checkCreatable()
	// Kubernetes' own kinds are decoded, and not validated against a CRD. The walk has done as much.
	if v.isNative() {
		v.checkMetadata()
		return
	}

	v.checkMetadata()
	if v.library.HasSchema(v.object) {
		v.runValidator()
	}
	if v.kind.isBuiltin() && !v.object.IsPartial {
		v.checkFieldRules()
	}
	if v.isMachineConfig() {
		v.checkIgnition(v.object.Root.Get("spec.config"))
	}
	v.rememberIfValid()
}

// runValidator takes the API server's steps, in its order.
func (v *Validation) runValidator() {
	schema := v.variant.schema()
	value, _ := unstructured(v.object.Root).(map[string]any) // an object is always a map
	if v.ignoresStatus() {
		delete(value, "status")
	}
	pruning.Prune(value, schema, true)
	defaulting.PruneNonNullableNullsWithoutDefaults(value, schema)
	defaulting.Default(value, schema)

	part, _ := v.partFor([]any{value}, *schema)
	validator := validation.NewSchemaValidatorFromOpenAPI(part.ToKubeOpenAPI())
	errs := validation.ValidateCustomResource(nil, value, validator)
	errs = append(errs, listtype.ValidateListSetsAndMaps(nil, schema, value)...)
	sortErrors(errs)
	for _, err := range errs {
		v.addValidatorError(err)
	}

	if !v.canRunRules() {
		return
	}
	errs, _ = v.variant.rules().Validate(context.Background(), nil, schema, value, nil, celconfig.RuntimeCELCostBudget)
	sortErrors(errs)
	for _, err := range errs {
		v.addRuleError(err)
	}
}

// canRunRules reports whether the CEL rules can be evaluated. Only a user's CRD has any,
// and a rule cannot be run on a value that is unknown, missing or of the wrong type.
func (v *Validation) canRunRules() bool {
	if v.kind.isBuiltin() || v.hasPlaceholder || v.object.IsPartial {
		return false
	}
	for _, violation := range v.Violations {
		if !violation.isHarmlessToValidation() {
			return false
		}
	}
	return true
}

// partFor returns the part of a schema that the validator needs for some values, and reports whether it needs any of it.
// It leaves out the properties that the values lack, and those that the walk has checked in full.
// They are most of a schema, and slow the validator.
func (v *Validation) partFor(values []any, schema structural.Structural) (part structural.Structural, isNeeded bool) {
	isNeeded = v.hasUncheckedConstraints(&schema) || schema.AdditionalProperties != nil
	var items []any
	byKey := map[string][]any{}
	for _, value := range values {
		switch value := value.(type) {
		case []any:
			items = append(items, value...)
		case map[string]any:
			for key, inner := range value {
				byKey[key] = append(byKey[key], inner)
			}
		case nil: // the walk does not check the type of a null
			isNeeded = true
		}
	}

	part = schema
	part.Properties = map[string]structural.Structural{}
	for key, inner := range byKey {
		property, isKnown := schema.Properties[key]
		if !isKnown {
			continue
		}
		if trimmed, needsProperty := v.partFor(inner, property); needsProperty {
			part.Properties[key] = trimmed
			isNeeded = true
		}
	}
	if schema.Items != nil {
		trimmed, needsItems := v.partFor(items, *schema.Items)
		part.Items = &trimmed
		if needsItems {
			isNeeded = true
		}
	}
	return part, isNeeded
}

// hasUncheckedConstraints reports whether a schema constrains a value in a way that the walk has not checked.
// The walk checks the type and, unless the object is live, the enum of a string.
func (v *Validation) hasUncheckedConstraints(schema *structural.Structural) bool {
	if schema.ValueValidation == nil {
		return false
	}
	unchecked := *schema.ValueValidation
	if schema.Type == textType && !v.object.IsLive() {
		unchecked.Enum = nil
	}
	return !reflect.ValueOf(unchecked).IsZero()
}

// sortErrors puts errors in a fixed order, since the validator's depends on map iteration.
func sortErrors(errs field.ErrorList) {
	slices.SortFunc(errs, func(a, b *field.Error) int {
		return cmp.Or(strings.Compare(a.Field, b.Field), strings.Compare(a.Detail, b.Detail))
	})
}
