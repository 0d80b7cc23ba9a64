package schema

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// OpenShift's API servers decode two kinds into Go types, and fill in defaults, before they validate them.
// Their CRDs are therefore stricter than a cluster is.

func isRoute(object *manifest.Object) bool { return object.Is("route.openshift.io", "Route") }

func isSCC(object *manifest.Object) bool {
	return object.Is("security.openshift.io", "SecurityContextConstraints")
}

// serverFillsIn reports whether the API server supplies a field that the CRD requires.
func (v *Validation) serverFillsIn(missing *manifest.Node) bool {
	root := v.object.Root
	// The admission plugin security.openshift.io/DefaultSecurityContextConstraints writes every top-level field.
	if isSCC(v.object) {
		return missing.Parent() == root
	}
	if !isRoute(v.object) {
		return false
	}
	// See SetDefaults_RouteTargetReference and SetDefaults_TLSConfig in openshift/library-go, pkg/route/defaulting.
	if hasPath(missing, "spec.tls.termination") {
		return root.Get("spec.tls.destinationCACertificate").IsEmpty()
	}
	return hasPath(missing, "spec.to.kind") || hasPath(missing, "spec.alternateBackends[].kind")
}

var terminationTypes = []string{"edge", "passthrough", "reencrypt"}

// serverNormalises reports whether the API server rewrites a scalar into one that the CRD accepts.
func (v *Validation) serverNormalises(node *manifest.Node) bool {
	if !isSCC(v.object) && !isRoute(v.object) {
		return false
	}
	// To a Go type, empty text is the same as no value. A Route does need the name of its Service.
	if node.Text() == "" {
		return node.Name() != "name"
	}
	return hasPath(node, "spec.tls.termination") && slices.Contains(terminationTypes, strings.ToLower(node.Text()))
}
