package schema

import (
	"fmt"
	"path"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Options says how an object is to be judged.
type Options struct {
	// IsFinal is set if the object will be created just as it stands, with no tool to complete it.
	IsFinal bool
	// ProviderKind is taken for a provider spec that names no known kind.
	ProviderKind string
	// InfraID lets equal objects of two generations be validated once.
	InfraID string
	// IsDefined reports whether a CRD beside the object brings its kind.
	IsDefined func(*manifest.Object) bool
}

// An Validation is one object, held against its schema.
type Validation struct {
	// Violations are those of kind, type, key and choice, which are cheap to find. Validate finds the rest.
	Violations []Violation

	Options
	library *Library
	object  *manifest.Object
	kind    *kind
	version *version
	// excused are the nodes of which the validator can say nothing new: placeholders, and those with a fault.
	excused                      []*manifest.Node
	hasPlaceholder, readProvider bool
	// above are the maps around the node that is being visited, the outermost first.
	above []place
}

// A place is a node, and what its API expects there.
type place struct {
	node   *manifest.Node
	schema *structural.Structural
	// isDecoded is set within what a Go program reads, and no CRD describes. There "" is as good as no value.
	isDecoded bool
}

// Check finds an object's schema, and walks the two together.
func (l *Library) Check(object *manifest.Object, setting Options) *Validation {
	in := &Validation{Options: setting, library: l, object: object, kind: l.kinds[groupKind{object.Group, object.Kind}]}
	apiVersion := object.Root.Key("apiVersion")
	if object.Kind == "" || apiVersion.IsEmpty() || object.Root.Key("kind").IsUnknown() {
		return in
	}
	if in.kind == nil {
		in.judgeUnknownKind()
		return in
	}
	load := in.kind.versions[versionOf(object)]
	if load == nil {
		in.judgeUnknownVersion(apiVersion)
		// The model reads a machine whatever its version says, so its types still matter.
		if !object.InMachineGroup() || len(in.kind.versions) == 0 {
			return in
		}
		load = in.kind.versions[slices.Max(in.kind.versionNames())]
	}
	in.version = load()
	in.visit(place{node: object.Root, schema: in.version.schema, isDecoded: in.kind.isOutline || in.isNative()})
	return in
}

func versionOf(object *manifest.Object) string {
	return path.Base(object.Root.Key("apiVersion").Text())
}

// CheckedSpec reports whether the platform's own part of a machine was held against a schema.
func (in *Validation) CheckedSpec() bool {
	return in.readProvider || in.object.Group == infraGroup && in.version != nil
}

const machineGroup = "machine.openshift.io"

// isNative reports whether the kind is one of Kubernetes' own.
func (in *Validation) isNative() bool { return in.kind.source != "" && isNativeGroup(in.object.Group) }

func isNativeGroup(group string) bool { return group == "" || strings.HasSuffix(group, ".k8s.io") }

func (in *Validation) add(class Class, node *manifest.Node, format string, args ...any) {
	in.Violations = append(in.Violations, Violation{Class: class, Node: node, Message: fmt.Sprintf(format, args...)})
	in.excused = append(in.excused, node)
}

// release says which release a built-in schema describes, where a newer one may allow more.
func (in *Validation) release() string {
	if in.kind == nil || in.kind.source == "" {
		return ""
	}
	return " (as of " + in.kind.source + ")"
}

// closedGroups are those to which no other project adds a kind.
var closedGroups = []string{
	"", "rbac.authorization.k8s.io", "cluster.x-k8s.io", machineGroup, "machineconfiguration.openshift.io", "config.openshift.io",
}

func (in *Validation) judgeUnknownKind() {
	object := in.object
	// In loose input a bare version may be an old name of an OpenShift kind, or another tool's file.
	isClosed := slices.Contains(closedGroups, object.Group) && (in.IsFinal || object.Group != "")
	nearest, edits := manifest.Nearest(object.Kind, in.library.kindsIn(object.Group))
	if nearest == "" || object.IsLive() || in.IsDefined(object) || !isClosed && !isSlip(object.Kind, nearest, edits) {
		return
	}
	in.kind = in.library.kinds[groupKind{object.Group, nearest}]
	in.add(Rejected, object.Root.Key("kind"), "%s has no kind %s%s; the nearest is %s",
		object.Root.Key("apiVersion").Text(), object.Kind, in.release(), nearest)
}

func (in *Validation) judgeUnknownVersion(apiVersion *manifest.Node) {
	if in.kind.isOutline || in.object.IsLive() || apiVersion.IsUnknown() {
		return
	}
	class := Rejected
	// An alpha version is dropped without a trace, so it may be right for an older release.
	if in.kind.source != "" && strings.Contains(apiVersion.Text(), "alpha") {
		if in.object.Group == infraGroup {
			return
		}
		class = Suspicious
	}
	in.add(class, apiVersion, "%s is not served as %s%s; its versions are %s",
		in.object.Kind, apiVersion.Text(), in.release(), strings.Join(in.kind.versionNames(), ", "))
}

// HasSchema reports whether the library has a full schema for the object's kind and version.
func (l *Library) HasSchema(object *manifest.Object) bool {
	found := l.kinds[groupKind{object.Group, object.Kind}]
	return found != nil && !found.isOutline && found.versions[versionOf(object)] != nil
}
