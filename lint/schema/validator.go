package schema

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"
	"strings"
	"sync"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A version is one schema of a kind, with its CEL rules.
type version struct {
	schema *structural.Structural
	// rules gives nil if the schema has no CEL.
	rules func() *cel.Validator
}

func newVersion(schema *structural.Structural) *version {
	compile := func() *cel.Validator { return cel.NewValidator(schema, true, celconfig.PerCallLimit) }
	return &version{schema: schema, rules: sync.OnceValue(compile)}
}

// CheckConstraints adds the faults of metadata, of Kubernetes' validator and of Ignition's. Call it once.
func (in *Validation) CheckConstraints() {
	if in.version == nil || in.object.IsLive() && !in.IsFinal {
		return
	}
	in.judgeCreation()
	// Kubernetes' own kinds are decoded, and not held against a CRD. The walk has done as much.
	if in.isNative() {
		in.judgeMetadata()
		return
	}
	digest := in.digest()
	if _, isSound := in.library.sound.Load(digest); isSound {
		return
	}
	found := len(in.Violations)
	in.judgeMetadata()
	if in.version != nil && in.library.HasSchema(in.object) {
		in.runValidator()
	}
	if in.object.Is(machineConfigGroup, "MachineConfig") {
		in.judgeIgnition(in.object.Root.Get("spec.config"))
	}
	// What is excused in one setting may not be in another.
	if len(in.Violations) == found && len(in.excused) == 0 && !in.hasPlaceholder {
		in.library.sound.Store(digest, true)
	}
}

// runValidator takes the API server's steps, in its order.
func (in *Validation) runValidator() {
	schema := in.version.schema
	value, _ := unstructured(in.object.Root).(map[string]any)
	if in.object.Kind != "Infrastructure" {
		delete(value, "status")
	}
	pruning.Prune(value, schema, true)
	defaulting.PruneNonNullableNullsWithoutDefaults(value, schema)
	defaulting.Default(value, schema)
	part, _ := partFor([]any{value}, *schema)
	validator := validation.NewSchemaValidatorFromOpenAPI(part.ToKubeOpenAPI())
	errs := validation.ValidateCustomResource(nil, value, validator)
	errs = append(errs, listtype.ValidateListSetsAndMaps(nil, schema, value)...)
	for _, err := range inOrder(errs) {
		in.explain(err)
	}
	isRefused := slices.ContainsFunc(in.Violations, func(f Violation) bool { return f.Class != Dropped && f.Class != Suspicious })
	// A rule cannot be run on a value that is unknown or of the wrong type.
	if !isRefused && in.kind.source == "" && !in.hasPlaceholder && !in.object.IsPartial {
		errs, _ = in.version.rules().Validate(context.Background(), nil, schema, value, nil, celconfig.RuntimeCELCostBudget)
		for _, err := range inOrder(errs) {
			in.explainRule(err)
		}
	}
}

// partFor leaves out the properties that the values lack, and those that have only a type, which
// the walk has checked. They are most of a schema, and slow the validator.
func partFor(values []any, schema structural.Structural) (part structural.Structural, isNeeded bool) {
	var items []any
	byKey := map[string][]any{}
	for _, value := range values {
		switch typed := value.(type) {
		case []any:
			items = append(items, typed...)
		case map[string]any:
			for key, inner := range typed {
				byKey[key] = append(byKey[key], inner)
			}
		case nil:
			isNeeded = true
		}
	}
	part = schema
	part.Properties = map[string]structural.Structural{}
	for key, inner := range byKey {
		if property, isKnown := schema.Properties[key]; isKnown {
			if trimmed, isInnerNeeded := partFor(inner, property); isInnerNeeded {
				part.Properties[key], isNeeded = trimmed, true
			}
		}
	}
	if schema.Items != nil {
		trimmed, isInnerNeeded := partFor(items, *schema.Items)
		part.Items, isNeeded = &trimmed, isNeeded || isInnerNeeded
	}
	return part, isNeeded || schema.ValueValidation != nil || schema.AdditionalProperties != nil
}

// inOrder undoes the validator's map order.
func inOrder(errs field.ErrorList) field.ErrorList {
	return slices.SortedFunc(slices.Values(errs), func(a, b *field.Error) int {
		return cmp.Or(strings.Compare(a.Field, b.Field), strings.Compare(a.Detail, b.Detail))
	})
}

var digestSeed = maphash.MakeSeed()

// digest is equal for objects that differ only in the random end of their infraID. That end is
// five letters and digits, so no schema can tell one from another.
func (in *Validation) digest() uint64 {
	const randomEnd = 5
	stem := in.InfraID[:max(len(in.InfraID)-randomEnd, 0)]
	isRandom := strings.HasSuffix(stem, "-") && strings.Trim(in.InfraID[len(stem):], "abcdefghijklmnopqrstuvwxyz0123456789") == ""
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	writeMasked := func(text string) {
		for isRandom && len(text) >= len(in.InfraID) {
			before, after, found := strings.Cut(text, in.InfraID)
			if !found {
				break
			}
			_, _ = hash.WriteString(before) // a hash never fails
			_, _ = hash.WriteString(stem)
			_ = hash.WriteByte(0)
			text = after
		}
		_, _ = hash.WriteString(text)
	}
	type content struct {
		keyLength, textLength, children int
		scalar                          manifest.ScalarType
		isMap, isList                   bool
	}
	var write func(*manifest.Node)
	write = func(node *manifest.Node) {
		key, text := node.Name(), node.Content().Reveal()
		maphash.WriteComparable(&hash, content{len(key), len(text), len(node.Children()), node.ScalarType(), node.IsMap(), node.IsList()})
		writeMasked(key)
		writeMasked(text)
		for _, child := range node.Children() {
			write(child)
		}
	}
	write(in.object.Root)
	maphash.WriteComparable(&hash, in.object.IsPartial)
	return hash.Sum64()
}
