package schema

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	spec2errors "github.com/coreos/ignition/config/shared/errors"
	spec2 "github.com/coreos/ignition/config/v2_2"
	spec2types "github.com/coreos/ignition/config/v2_2/types"
	spec2report "github.com/coreos/ignition/config/validate/report"
	spec3errors "github.com/coreos/ignition/v2/config/shared/errors"
	spec3 "github.com/coreos/ignition/v2/config/v3_5"
	spec3types "github.com/coreos/ignition/v2/config/v3_5/types"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/fieldpath"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

const machineConfigGroup = "machineconfiguration.openshift.io"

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
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
				schema.Properties[key] = schemaOfType(field.Type)
			}
		}
		return schema
	default:
		return structural.Structural{}
	}
}

// judgeIgnition takes the versions that the Machine Config Operator does.
func (in *Validation) judgeIgnition(config *manifest.Node) {
	hasWrongType := slices.ContainsFunc(in.Violations, func(fault Violation) bool {
		return fault.Class != Dropped && fieldpath.IsWithin(fault.Node.Path().String(), config.Path().String())
	})
	if config.IsEmpty() || !config.IsMap() || hasWrongType || in.object.IsPartial {
		return
	}
	version := config.Get("ignition.version")
	if version.IsUnknown() {
		return
	}
	if version.IsEmpty() {
		in.add(Missing, version, "%s is required, and is missing", version.Path().String())
		return
	}
	judge := in.judgeSpec3
	if isSpec2(config) {
		judge = in.judgeSpec2
	}
	if isKnownVersion := judge(config); !isKnownVersion {
		in.add(Rejected, version, "the Ignition version must be one of 2.0.0 to 2.2.0, or 3.0.0 to %s; it is not the version of Butane or of OpenShift",
			spec3types.MaxVersion)
	}
}

func (in *Validation) judgeSpec2(config *manifest.Node) (isKnownVersion bool) {
	_, report, err := spec2.Parse(asJSON(config))
	for _, entry := range report.Entries {
		if entry.Kind == spec2report.EntryError && !in.mayBeFilledIn(config) {
			in.refuseIgnition(config, entry.Message)
		}
	}
	return !errors.Is(err, spec2errors.ErrUnknownVersion)
}

func (in *Validation) judgeSpec3(config *manifest.Node) (isKnownVersion bool) {
	_, report, err := spec3.ParseCompatibleVersion(asJSON(config))
	for _, entry := range report.Entries {
		at := config
		for _, step := range entry.Context.Path {
			if index, isIndex := step.(int); isIndex {
				step = fmt.Sprintf("[%d]", index)
			}
			at = at.Get(fmt.Sprint(step))
		}
		if entry.Kind.IsFatal() && !in.mayBeFilledIn(at) {
			in.refuseIgnition(at, entry.Message)
		}
	}
	return !errors.Is(err, spec3errors.ErrUnknownVersion) && !errors.Is(err, spec3errors.ErrInvalidVersion)
}

// mayBeFilledIn reports whether a placeholder, or a value that was redacted before the file was saved, could be why Ignition rejects a node.
func (in *Validation) mayBeFilledIn(at *manifest.Node) bool {
	if strings.Contains(at.Content().Reveal(), secret.Mark) {
		return true
	}
	if in.IsFinal {
		return false
	}
	return at.IsPlaceholder() || !at.IsScalar() && in.hasPlaceholder
}

// refuseIgnition keeps the fixed start of a message. What follows may quote a file or a unit.
func (in *Validation) refuseIgnition(at *manifest.Node, message string) {
	if end := strings.IndexAny(message, `:"'`); end >= 0 {
		message = strings.TrimSpace(message[:end])
	}
	in.add(Rejected, at, "Ignition refuses %s: %s", at.Path().String(), message)
}
