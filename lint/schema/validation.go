package schema

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Options say how an object is to be validated.
type Options struct {
	// IsFinal is set if the object will be created just as it is, with no tool to complete it.
	IsFinal bool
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
	version *version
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
	v := &Validation{Options: options, library: l, object: object, kind: l.lookUp(object.Group, object.Kind)}
	apiVersion := object.Root.Key("apiVersion")
	if object.Kind == "" || apiVersion.IsEmpty() || object.Root.Key("kind").IsUnknown() {
		return v
	}
	if v.kind == nil {
		v.checkUnknownKind()
		return v
	}
	if load := v.kind.versions[versionOf(object)]; load != nil {
		v.version = load()
	} else {
		v.checkUnknownVersion(apiVersion)
		// The model reads a machine whatever its version says, so its types still matter.
		if !object.InMachineGroup() || len(v.kind.versions) == 0 {
			return v
		}
		v.version = v.kind.latestVersion()
	}
	if v.matchesValidObject() {
		return v
	}
	v.visit(typedNode{node: object.Root, schema: v.version.schema, isDecoded: v.kind.isOutline || v.isNative()})
	return v
}

// CheckedSpec reports whether the platform's own part of a machine was validated against a schema.
func (v *Validation) CheckedSpec() bool {
	if v.hasProviderSchema {
		return true
	}
	return v.object.Group == infraGroup && v.version != nil
}

// add records a violation, and excuses its node from any other.
func (v *Validation) add(class Class, node *manifest.Node, format string, args ...any) {
	v.Violations = append(v.Violations, Violation{Class: class, Node: node, Message: fmt.Sprintf(format, args...)})
	v.excused = append(v.excused, node)
}

// isNative reports whether the kind is one of Kubernetes' own.
func (v *Validation) isNative() bool { return v.kind.isBuiltin() && isNativeGroup(v.object.Group) }

func (v *Validation) isMachineConfig() bool { return v.object.Is(machineConfigGroup, "MachineConfig") }

// asOfRelease returns the words that say which release a built-in schema describes, since a newer one may allow more.
func (v *Validation) asOfRelease() string {
	if v.kind == nil || !v.kind.isBuiltin() {
		return ""
	}
	return " (according to " + v.kind.source + ")"
}

// closedGroups are those to which no other project adds a kind.
var closedGroups = []string{"", rbacGroup, "cluster.x-k8s.io", machineGroup, machineConfigGroup, "config.openshift.io"}

// checkUnknownKind reports a kind that the library lacks, if it looks like a typo or its group has no other kinds.
func (v *Validation) checkUnknownKind() {
	object := v.object
	nearest, edits := manifest.Nearest(object.Kind, v.library.kindsIn(object.Group))
	if nearest == "" || object.IsLive() || v.IsDefined(object) {
		return
	}
	isClosed := slices.Contains(closedGroups, object.Group)
	// In a standalone file, an apiVersion with no group may be an old name of an OpenShift kind, or another tool's file.
	if object.Group == "" && !v.IsFinal {
		isClosed = false
	}
	if !isClosed && !isTypo(object.Kind, nearest, edits) {
		return
	}
	v.kind = v.library.lookUp(object.Group, nearest)
	v.add(Rejected, object.Root.Key("kind"), "unknown kind %q in %s%s; the nearest is %s",
		object.Kind, object.Root.Key("apiVersion").Text(), v.asOfRelease(), nearest)
}

// checkUnknownVersion reports a version that the kind does not serve.
func (v *Validation) checkUnknownVersion(apiVersion *manifest.Node) {
	if v.kind.isOutline || v.object.IsLive() || apiVersion.IsUnknown() {
		return
	}
	class := Rejected
	// An alpha version is dropped without a trace, so it may be right for an older release.
	if v.kind.isBuiltin() && strings.Contains(apiVersion.Text(), "alpha") {
		if v.object.Group == infraGroup {
			return
		}
		class = Suspicious
	}
	v.add(class, apiVersion, "apiVersion %q is not served for %s%s; its versions are %s",
		apiVersion.Text(), v.object.Kind, v.asOfRelease(), strings.Join(v.kind.versionNames(), ", "))
}

// addMissing records that a required field is absent.
func (v *Validation) addMissing(node *manifest.Node) {
	v.add(Missing, node, "%s is required, but is missing", nameOf(node))
}
