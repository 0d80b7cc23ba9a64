package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/release"
)

// The names of definitions in the OpenAPI file of openshift/api.
const (
	machinePrefix    = "com.github.openshift.api.machine."
	kubernetesPrefix = "io.k8s.api."
	objectMetaName   = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
)

// providerSpecs are the Machine API provider specs. Each is added to the group "provider", under the kind that it has in a manifest.
var providerSpecs = []string{
	"v1beta1.AWSMachineProviderConfig",
	"v1beta1.AzureMachineProviderSpec",
	"v1beta1.GCPMachineProviderSpec",
	"v1beta1.VSphereMachineProviderSpec",
	"v1alpha1.OpenstackProviderSpec",
	"v1.NutanixMachineProviderConfig",
	"v1.PowerVSMachineProviderConfig",
}

// kubernetesGroups maps a Go package's name to its API group, for the groups of Kubernetes that openshift/api describes in full.
var kubernetesGroups = map[string]string{
	"core":                  "",
	"rbac":                  "rbac.authorization.k8s.io",
	"admissionregistration": "admissionregistration.k8s.io",
}

// clusterScopedKind matches those kinds of kubernetesGroups that have no namespace.
var clusterScopedKind = regexp.MustCompile(
	`^(Cluster|Mutating|Validating)|^(Namespace|Node|PersistentVolume|ComponentStatus|RangeAllocation)$`)

// goTypes describes the Go types of openshift/api.
type goTypes struct {
	// definitions are the schemas in its OpenAPI file, by name.
	definitions map[string]object
	// fields has what that file omits about the machine packages. Its keys are like v1beta1.Placement.tenancy.
	fields map[string]fieldInfo
}

// addGoTypes adds the kinds that no CRD describes, from the copy of openshift/api in dir.
func (c *catalogue) addGoTypes(m module, dir string) error {
	types, err := readGoTypes(dir)
	if err != nil {
		return err
	}
	if err := types.checkIsCurrent(); err != nil {
		return fmt.Errorf("%s: %w", m.version, err)
	}
	// Kubernetes' own kinds come from the newest copy alone, since the older ones describe only a few of them.
	if c.machineFields == nil {
		c.add(kind{Group: "meta", Name: "ObjectMeta"}, "v1", types.expand(objectMetaName), release.All)
		c.addKubernetesKinds(types)
	}
	inheritEnums(types.fields, c.machineFields)
	c.machineFields = types.fields

	for _, name := range providerSpecs {
		_, kindName, _ := strings.Cut(name, ".")
		entry := kind{Group: "provider", Name: kindName, MayLagFrom: m.mayLagFrom}
		c.add(entry, "v1", types.expand(machinePrefix+name), m.releases)
	}
	return nil
}

// inheritEnums gives a field that has no marker the enum of a later release. Markers were added long after the webhooks enforced them.
func inheritEnums(fields, later map[string]fieldInfo) {
	for name, field := range fields {
		if field.enum == nil {
			field.enum = later[name].enum
			fields[name] = field
		}
	}
}

// checkIsCurrent returns an error if the OpenAPI file lacks a field of a machine type, as it would if a backport had not updated it.
func (t goTypes) checkIsCurrent() error {
	for _, name := range slices.Sorted(maps.Keys(t.fields)) {
		lastDot := strings.LastIndex(name, ".")
		properties := objectAt(t.definitions[machinePrefix+name[:lastDot]], "properties")
		key := name[lastDot+1:]
		if key != "" && properties != nil && properties[key] == nil {
			return fmt.Errorf("openapi.json lacks the field %s", name)
		}
	}
	return nil
}

// addKubernetesKinds adds every kind of kubernetesGroups, without its status.
func (c *catalogue) addKubernetesKinds(types goTypes) {
	for name, definition := range types.definitions {
		parts := strings.Split(strings.TrimPrefix(name, kubernetesPrefix), ".")
		group, ok := kubernetesGroups[parts[0]]
		if !ok || !isResource(name, definition) {
			continue
		}
		version := parts[1]
		kindName := parts[2]
		schema := types.expand(name)
		delete(objectAt(schema, "properties"), "status")
		entry := kind{Group: group, Name: kindName, Namespaced: !clusterScopedKind.MatchString(kindName)}
		c.add(entry, version, schema, release.All)
	}
}

// isResource reports whether a definition is that of a top-level object, other than a list.
func isResource(name string, definition object) bool {
	properties := objectAt(definition, "properties")
	return properties["kind"] != nil && properties["metadata"] != nil && !strings.HasSuffix(name, "List")
}

func readGoTypes(dir string) (goTypes, error) {
	data, err := os.ReadFile(filepath.Join(dir, "openapi/openapi.json"))
	if err != nil {
		return goTypes{}, err
	}
	var openAPI struct{ Definitions map[string]object }
	if err := json.Unmarshal(data, &openAPI); err != nil {
		return goTypes{}, err
	}
	fields, err := readMachineFields(filepath.Join(dir, "machine"))
	if err != nil {
		return goTypes{}, err
	}
	return goTypes{definitions: openAPI.Definitions, fields: fields}, nil
}

// expand returns the schema of a definition, with every reference replaced by its target.
func (t goTypes) expand(name string) object {
	// Some versions of the file write a name in reverse, as in Quantity.resource.api.pkg.apimachinery.k8s.io.
	nameParts := strings.Split(name, ".")
	if slices.Contains(nameParts, "Quantity") {
		return object{"x-kubernetes-preserve-unknown-fields": true}
	}
	if slices.Contains(nameParts, "IntOrString") {
		return object{"x-kubernetes-int-or-string": true}
	}
	schema := t.expandSchema(t.definitions[name])
	for key, property := range objectAt(schema, "properties") {
		field := t.fields[strings.TrimPrefix(name, machinePrefix)+"."+key]
		if field.enum != nil {
			property.(object)["enum"] = field.enum
		}
		if field.isPointer {
			property.(object)["nullable"] = true
		}
	}
	return schema
}

// expandSchema returns a copy of a schema with every reference replaced by its target.
// It keeps only types and enums. In particular it drops "required", which a Go decoder does not enforce.
func (t goTypes) expandSchema(source object) object {
	if reference, ok := source["$ref"].(string); ok {
		return t.expand(strings.TrimPrefix(reference, "#/definitions/"))
	}
	schema := object{}
	for key, value := range source {
		switch key {
		case "type", "enum":
			schema[key] = value
		case "format":
			if value == "byte" {
				schema[key] = value
			}
		case "items", "additionalProperties":
			schema[key] = t.expandSchema(value.(object))
		case "properties":
			properties := object{}
			for name, property := range value.(object) {
				properties[name] = t.expandSchema(property.(object))
			}
			schema[key] = properties
		}
	}
	return schema
}
