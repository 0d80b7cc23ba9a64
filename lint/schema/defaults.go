package schema

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// OpenShift's API servers decode two kinds into Go types, and fill in defaults, before they validate them.
// Their CRDs are therefore stricter than a cluster is.

// isDefaultedByServer reports whether an object is of one of those kinds.
func isDefaultedByServer(object *manifest.Object) bool {
	return object.Is("security.openshift.io", "SecurityContextConstraints") || isRoute(object)
}

func isRoute(object *manifest.Object) bool { return object.Is("route.openshift.io", "Route") }

// serverFillsIn reports whether the API server supplies a field that the CRD requires.
func (in *Validation) serverFillsIn(missing *manifest.Node) bool {
	if isRoute(in.object) {
		// SetDefaults_RouteTargetReference and SetDefaults_TLSConfig in openshift/library-go, pkg/route/defaulting.
		switch missing.Path().WithoutIndexes().String() {
		case ".spec.to.kind", ".spec.alternateBackends[].kind":
			return true
		case ".spec.tls.termination":
			return in.object.Root.Get("spec.tls.destinationCACertificate").IsEmpty()
		}
		return false
	}
	// The admission plugin security.openshift.io/DefaultSecurityContextConstraints writes every top-level field.
	return isDefaultedByServer(in.object) && missing.Path().String() == "."+missing.Name()
}

// serverNormalises reports whether the API server rewrites a value into one that the CRD accepts.
func (in *Validation) serverNormalises(node *manifest.Node) bool {
	if !isDefaultedByServer(in.object) || !node.IsScalar() {
		return false
	}
	// To a Go type, empty text is the same as no value. A Route does need the name of its Service.
	if node.Text() == "" {
		return node.Name() != "name"
	}
	return node.Path().String() == ".spec.tls.termination" && slices.Contains([]string{"edge", "passthrough", "reencrypt"}, strings.ToLower(node.Text()))
}
