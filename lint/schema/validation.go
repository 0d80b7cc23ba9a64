package schema

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// Options say how an object is to be validated.
type Options struct {
	// Target is the release and the feature set that the object is meant for.
	Target release.Target
	// IsFinal is set if the object will be created just as it is, with no tool to complete it.
	IsFinal bool
	// IsInstallers is set if the object is in one of the installer's own files.
	IsInstallers bool
	// ProviderKind is assumed for a provider spec that names no known kind.
	ProviderKind string
	// InfraID lets equal objects of two generations be validated once.
	InfraID string
	// IsDefined reports whether a CRD beside the object defines its kind.
	IsDefined func(*manifest.Object) bool
}

// A Validation is the result of validating one object against its schema.
type Validation struct {
	// Violations are at first those of kind, type, key and enumeration, which are cheap to find.
	// [Validation.CheckConstraints] adds the rest.
	Violations []Violation
	// UnknownKeys are the values whose keys a full schema lacks, whether or not that is a violation.
	UnknownKeys []*manifest.Node

	Options
	library *Library
	object  *manifest.Object
	kind    *kind
	// set has the releases and feature sets that the target may be.
	set release.Set
	// history is that of the object's version, and variant its schema for the target. Both are nil if there is none.
	history *history
	variant *variant
	// triesNewest is set on a first try, and hasOtherVariants if that has left out some of the target's schemas.
	triesNewest, hasOtherVariants bool
	// providerHistory is that of the provider spec, once the walk has found one.
	providerHistory *history
	// excused are the nodes of which Kubernetes' validator can say nothing new: placeholders, and those with a violation.
	excused           []*manifest.Node
	hasPlaceholder    bool
	hasProviderSchema bool
	// ancestors are the maps around the node that is being visited, the outermost first.
	ancestors []typedNode

	constraintsOnce sync.Once
	// cacheKey is zero unless the result is worth remembering. isKnownValid is set if an equal object was valid.
	cacheKey     validObjectKey
	isKnownValid bool
}

// Check finds an object's schema, and walks the two together.
func (l *Library) Check(object *manifest.Object, options Options) *Validation {
	// An object that one of the target's schemas accepts needs no other, and unpacking and merging them all is slow.
	v := l.walk(object, options, true)
	if !v.hasOtherVariants {
		return v
	}
	if v.isValidSoFar() {
		v.CheckConstraints()
	}
	if v.isValidSoFar() {
		return v
	}
	return l.walk(object, options, false)
}

// isValidSoFar reports whether the checks that have run found nothing.
func (v *Validation) isValidSoFar() bool { return len(v.Violations) == 0 && len(v.UnknownKeys) == 0 }

// variantFor returns the variant that accepts whatever some member of a set accepts or, on a first try, only the newest of theirs.
// It returns nil if none has the version.
func (v *Validation) variantFor(h *history, set release.Set) *variant {
	chosen := h.variantsIn(set)
	switch {
	case len(chosen) == 0:
		return nil
	case len(chosen) == 1:
		return chosen[0]
	case v.triesNewest:
		v.hasOtherVariants = true
		return chosen[0]
	default:
		return h.union(set)
	}
}

// walk is [Library.Check] with one choice of schemas; see [Validation.variantFor].
func (l *Library) walk(object *manifest.Object, options Options, triesNewest bool) *Validation {
	v := &Validation{
		Options:     options,
		library:     l,
		object:      object,
		kind:        l.lookUp(object.Group, object.Kind),
		set:         options.Target.Set(),
		triesNewest: triesNewest,
	}
	if object.Kind == "" || object.Root.Key("apiVersion").IsEmpty() || object.Root.Key("kind").IsUnknown() {
		return v
	}
	if v.kind == nil {
		v.checkUnknownKind()
		return v
	}
	v.chooseVariant()
	if v.variant == nil || v.matchesValidObject() {
		return v
	}
	v.visit(typedNode{node: object.Root, schema: v.variant.schema(), isDecoded: v.kind.isOutline() || v.isNative()})
	return v
}

// chooseVariant sets history and variant, and reports a version that the target does not serve.
func (v *Validation) chooseVariant() {
	set := v.set
	// A user's CRDs cannot be merged, since they have CEL rules. Most clusters have the default feature set.
	if v.kind.origin == fromUser {
		set = cmp.Or(v.Target.FeatureSet, release.Default).Set()
	}
	v.history = v.kind.versions[versionOf(v.object)]
	if v.history != nil {
		v.variant = v.variantFor(v.history, set)
	}
	if v.variant != nil {
		return
	}
	v.checkUnservedVersion(set)

	// The rest is still worth checking. The model even reads a machine whatever its version says, so its types matter.
	// An outline is for every version.
	if v.history == nil && (v.object.InMachineGroup() || v.kind.isOutline()) && len(v.kind.versions) > 0 {
		v.history = v.kind.latestVersion()
	}
	if v.history != nil {
		v.set = release.All
		v.variant = v.history.variants[0]
	}
}

// CheckedSpec reports whether the platform's own part of a machine was validated against a schema.
func (v *Validation) CheckedSpec() bool {
	if v.hasProviderSchema {
		return true
	}
	return v.object.Group == infraGroup && v.variant != nil
}

// add records a violation, and excuses its node from any other.
func (v *Validation) add(class Class, node *manifest.Node, format string, args ...any) {
	v.Violations = append(v.Violations, Violation{Class: class, Node: node, Message: fmt.Sprintf(format, args...)})
	v.excused = append(v.excused, node)
}

// isNative reports whether the kind is one of Kubernetes' own.
func (v *Validation) isNative() bool { return v.kind.isBuiltin() && isNativeGroup(v.object.Group) }

func (v *Validation) isMachineConfig() bool { return v.object.Is(machineConfigGroup, "MachineConfig") }

// asOfRelease returns the words that say which release a built-in schema describes, since another may allow more.
func (v *Validation) asOfRelease() string {
	if v.kind == nil || !v.kind.isBuiltin() {
		return ""
	}
	if v.Target.IsOld() {
		return " (in OpenShift " + release.Oldest().String() + ")"
	}
	if release.Newest().IsBefore(v.Target.First) {
		return " (in OpenShift " + release.Newest().String() + ")"
	}
	return " (in OpenShift " + v.Target.Releases() + ")"
}

// addMissing records that a required field is absent.
func (v *Validation) addMissing(node *manifest.Node) {
	v.add(Missing, node, "%s is required, but is missing", nameOf(node))
}
