package schema

import (
	"reflect"
	"strings"
	"sync"

	spec2types "github.com/coreos/ignition/config/v2_2/types"
	spec3types "github.com/coreos/ignition/v2/config/v3_5/types"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// This file validates the Ignition config of a MachineConfig, with Ignition's own parsers.

// Ignition's own errors of type and key have no path, so its Go types serve as a schema.
var (
	spec2Schema = sync.OnceValue(func() *structural.Structural { return new(schemaOfType(reflect.TypeFor[spec2types.Config]())) })
	spec3Schema = sync.OnceValue(func() *structural.Structural { return new(schemaOfType(reflect.TypeFor[spec3types.Config]())) })
)

func isSpec2(config *manifest.Node) bool {
	return strings.HasPrefix(config.Get("ignition.version").Text(), "2.")
}

func ignitionSchema(config *manifest.Node) *structural.Structural {
	if isSpec2(config) {
		return spec2Schema()
	}
	return spec3Schema()
}

// schemaOfType returns the schema of the JSON that decodes into a Go type.
func schemaOfType(goType reflect.Type) structural.Structural {
	switch goType.Kind() {
	case reflect.Pointer:
		return schemaOfType(goType.Elem())
	case reflect.Slice:
		return listOf(schemaOfType(goType.Elem()))
	case reflect.String:
		return ofType(textType)
	case reflect.Bool:
		return ofType(booleanType)
	case reflect.Int:
		return ofType(integerType)
	case reflect.Struct:
		schema := ofType(mapType)
		schema.Properties = map[string]structural.Structural{}
		for _, field := range reflect.VisibleFields(goType) {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if key != "" {
				schema.Properties[key] = schemaOfType(field.Type)
			}
		}
		return schema
	default:
		return structural.Structural{}
	}
}

// checkIgnition validates an Ignition config. It accepts the versions that the Machine Config Operator does.
func (v *Validation) checkIgnition(config *manifest.Node) {
	if config.IsEmpty() || !config.IsMap() || v.object.IsPartial || v.hasBadValueWithin(config) {
		return
	}
	version := config.Get("ignition.version")
	if version.IsUnknown() {
		return
	}
	if version.IsEmpty() {
		v.addMissing(version)
		return
	}
	report := ignition.Validate(version.Text(), asJSON(config))
	for _, rejected := range report.Errors {
		v.addIgnitionError(config.At(rejected.Path), rejected.Message)
	}
	if report.IsKnownVersion {
		v.checkSpecIsInRelease(version)
		return
	}
	v.add(Rejected, version,
		"%s must be %s%s; use an Ignition version, not a Butane or OpenShift version",
		nameOf(version), ignition.KnownVersions(), butIs(version))
	if v.isBeyondPins() && ignition.MayBeLaterVersion(version.Text()) {
		v.doubtLast()
	}
}

// specReleases says which releases accept each version of Ignition's spec, the oldest first.
// See IgnParseWrapper in pkg/controller/common/helpers.go of openshift/machine-config-operator.
var specReleases = []struct {
	version  string
	releases release.Range
}{
	{version: "2.2.0"},
	{version: "3.0.0", releases: release.Since("4.5")},
	{version: "3.1.0", releases: release.Since("4.6")},
	{version: "3.2.0", releases: release.Since("4.7")},
	{version: "3.3.0", releases: release.Since("4.13")},
	{version: "3.4.0", releases: release.Since("4.13")},
	{version: "3.5.0", releases: release.Since("4.19")},
}

// checkSpecIsInRelease reports a version of the spec that is too new for the release.
func (v *Validation) checkSpecIsInRelease(version *manifest.Node) {
	newest := ""
	for _, spec := range specReleases {
		if v.Target.MayBeIn(spec.releases) {
			newest = spec.version
		} else if spec.version == version.Text() {
			v.add(Rejected, version, "Ignition %s is not available in OpenShift %s; use %s or lower, since %s works only in %s",
				spec.version, v.Target.Releases(), newest, spec.version, spec.releases)
		}
	}
}

// hasBadValueWithin reports whether a violation other than an unknown key has been found at or below a node.
func (v *Validation) hasBadValueWithin(node *manifest.Node) bool {
	for _, violation := range v.Violations {
		if violation.Class != Dropped && isWithin(violation.Node, node) {
			return true
		}
	}
	return false
}

// addIgnitionError adds a violation for an error of Ignition's validator, unless a placeholder could be its cause.
func (v *Validation) addIgnitionError(node *manifest.Node, message string) {
	if v.mayBeFilledIn(node) {
		return
	}
	if node.Name() == "source" && strings.Contains(message, "data") {
		message += `; write the contents in base64, after "data:text/plain;charset=utf-8;base64,"`
	}
	v.add(Rejected, node, "Ignition rejects %s: %s", nameOf(node), message)
}

// mayBeFilledIn reports whether a placeholder, or a value that was redacted before the file was saved, could be why Ignition rejects a node.
func (v *Validation) mayBeFilledIn(node *manifest.Node) bool {
	if wasRedactedInFile(node) {
		return true
	}
	if v.IsFinal {
		return false
	}
	mayHoldPlaceholder := !node.IsScalar() && v.hasPlaceholder
	return node.IsPlaceholder() || mayHoldPlaceholder
}
