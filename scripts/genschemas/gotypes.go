package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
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
func (c catalogue) addGoTypes(dir string) error {
	types, err := readGoTypes(dir)
	if err != nil {
		return err
	}
	source := openshiftAPI.displayName()
	for _, name := range providerSpecs {
		_, kindName, _ := strings.Cut(name, ".")
		c.add(kind{Group: "provider", Name: kindName, Source: source}, "v1", types.expand(machinePrefix+name))
	}
	c.add(kind{Group: "meta", Name: "ObjectMeta", Source: source}, "v1", types.expand(objectMetaName))
	c.addKubernetesKinds(types, source)
	return nil
}

// addKubernetesKinds adds every kind of kubernetesGroups, without its status.
func (c catalogue) addKubernetesKinds(types goTypes, source string) {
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
		entry := kind{Group: group, Name: kindName, Namespaced: !clusterScopedKind.MatchString(kindName), Source: source}
		c.add(entry, version, schema)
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
	if strings.HasSuffix(name, ".Quantity") {
		return object{"x-kubernetes-preserve-unknown-fields": true}
	}
	if strings.HasSuffix(name, ".IntOrString") {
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
