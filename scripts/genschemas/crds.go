package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/manifestlint/manifestlint/lint/release"
)

// A crd is the part of a CustomResourceDefinition that is read.
type crd struct {
	Metadata struct{ Annotations map[string]string }
	Spec     struct {
		Group    string
		Scope    string
		Names    struct{ Kind string }
		Versions []struct {
			Name   string
			Served bool
			Schema struct{ OpenAPIV3Schema object }
		}
	}
}

// addCRDs adds the CRDs of the module in dir.
func (c *catalogue) addCRDs(m module, dir string) error {
	var files []string
	for pattern := range strings.FieldsSeq(m.crdGlob) {
		matches, _ := filepath.Glob(filepath.Join(dir, pattern))
		if len(matches) == 0 {
			return fmt.Errorf("%s has no %s", m.path, pattern)
		}
		files = append(files, matches...)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		var definition crd
		if err := yaml.Unmarshal(data, &definition); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		c.addCRD(definition, m)
	}
	return nil
}

// addCRD adds each version that a CRD serves.
func (c *catalogue) addCRD(definition crd, m module) {
	spec := definition.Spec
	in := m.releases & release.InstalledIn(definition.Metadata.Annotations)
	// Before OKD had a feature set of its own, it used the default one.
	if in&release.Default.Set() != 0 {
		in |= m.releases & release.Before("4.22").Set() & release.OKD.Set()
	}
	if in == 0 || strings.HasPrefix(spec.Group, "example.") {
		return
	}
	entry := kind{Group: spec.Group, Name: spec.Names.Kind, Namespaced: spec.Scope == "Namespaced", MayLagFrom: m.mayLagFrom}
	for _, version := range spec.Versions {
		if !version.Served {
			continue
		}
		schema := version.Schema.OpenAPIV3Schema
		simplify(schema)
		if entry.Name != "Infrastructure" {
			delete(objectAt(schema, "properties"), "status")
		}
		c.add(entry, version.Name, schema, in)
	}
}

// simplify removes the documentation and the CEL rules from a schema and from all its subschemas, in place.
func simplify(schema object) {
	convertUniquenessRules(schema)
	for _, key := range []string{"description", "title", "example", "externalDocs", "x-kubernetes-validations"} {
		delete(schema, key)
	}
	flattenEnums(schema)
	for _, subschema := range subschemas(schema) {
		simplify(subschema)
	}
}

// uniquenessRule matches a CEL rule, without its spaces, that requires a list's items to differ.
// If they must differ in one key, it captures that key from each side of the comparison.
var uniquenessRule = regexp.MustCompile(`^self\.all\(\w+,self\.exists_one\(\w+,\w+(?:\.(\w+))?==\w+(?:\.(\w+))?\)\)$`)

// convertUniquenessRules sets the list type that is equivalent to a schema's CEL rule about unique items, if it has one.
func convertUniquenessRules(schema object) {
	const listType = "x-kubernetes-list-type"
	for _, validation := range listAt(schema, "x-kubernetes-validations") {
		if schema[listType] == "map" {
			return
		}
		rule := fmt.Sprint(validation.(object)["rule"])
		rule = strings.Join(strings.Fields(rule), "")
		match := uniquenessRule.FindStringSubmatch(rule)
		if match == nil || match[1] != match[2] {
			continue
		}
		if key := match[1]; key == "" {
			schema[listType] = "set"
		} else {
			schema[listType] = "map"
			schema["x-kubernetes-list-map-keys"] = []any{key}
		}
	}
}

// flattenEnums replaces an allOf that contains only enums with their intersection.
// A CRD has such an allOf where a field and its type each declare an enum.
func flattenEnums(schema object) {
	var common []any
	for i, item := range listAt(schema, "allOf") {
		subschema := item.(object)
		values := listAt(subschema, "enum")
		if values == nil || len(subschema) > 1 {
			return
		}
		if i == 0 {
			common = values
		} else {
			common = intersection(common, values)
		}
	}
	if common != nil {
		schema["enum"] = common
		delete(schema, "allOf")
	}
}
