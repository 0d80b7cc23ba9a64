package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

type crd struct {
	Spec struct {
		Group, Scope string
		Names        struct{ Kind string }
		Versions     []struct {
			Name   string
			Schema struct{ OpenAPIV3Schema object }
		}
	}
}

func (c catalogue) addCRDs(from module, dir string) error {
	for _, glob := range from.crds {
		files, _ := filepath.Glob(filepath.Join(dir, glob))
		if len(files) == 0 {
			return fmt.Errorf("%s has no %s", from.path, glob)
		}
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			var read crd
			if err := yaml.Unmarshal(data, &read); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			c.addCRD(read, from.release())
		}
	}
	return nil
}

// addCRD also takes the versions that are no longer served, since older installers write them.
func (c catalogue) addCRD(read crd, release string) {
	entry := kind{Group: read.Spec.Group, Name: read.Spec.Names.Kind, Namespaced: read.Spec.Scope == "Namespaced", Source: release}
	if strings.HasPrefix(entry.Group, "example.") {
		return
	}
	for _, version := range read.Spec.Versions {
		schema := factsOf(version.Schema.OpenAPIV3Schema)
		if entry.Name != "Infrastructure" {
			delete(part(schema, "properties"), "status")
		}
		c.add(entry, version.Name, schema)
	}
}

func part(schema object, key string) object {
	found, _ := schema[key].(object)
	return found
}

func list(schema object, key string) []any {
	found, _ := schema[key].([]any)
	return found
}

// eachBelow visits the schemas that are directly within one.
func eachBelow(schema object, visit func(object)) {
	below := slices.Concat(list(schema, "allOf"), list(schema, "anyOf"), list(schema, "oneOf"))
	below = append(below, schema["items"], schema["additionalProperties"], schema["not"])
	for _, property := range part(schema, "properties") {
		below = append(below, property)
	}
	for _, each := range below {
		if inner, isSchema := each.(object); isSchema {
			visit(inner)
		}
	}
}

// uniqueRule matches CEL, without its spaces, which says that items differ, in whole or by one key.
var uniqueRule = regexp.MustCompile(`^self\.all\(\w+,self\.exists_one\(\w+,\w+(?:\.(\w+))?==\w+(?:\.(\w+))?\)\)$`)

// factsOf drops the prose and the CEL, in place.
func factsOf(schema object) object {
	for _, rule := range list(schema, "x-kubernetes-validations") {
		text := strings.Join(strings.Fields(fmt.Sprint(rule.(object)["rule"])), "")
		switch match := uniqueRule.FindStringSubmatch(text); {
		case match == nil || match[1] != match[2] || schema["x-kubernetes-list-type"] == "map":
		case match[1] == "":
			schema["x-kubernetes-list-type"] = "set"
		default:
			schema["x-kubernetes-list-type"], schema["x-kubernetes-list-map-keys"] = "map", []any{match[1]}
		}
	}
	for _, key := range []string{"description", "title", "example", "externalDocs", "x-kubernetes-validations"} {
		delete(schema, key)
	}
	flattenChoices(schema)
	eachBelow(schema, func(inner object) { factsOf(inner) })
	return schema
}

// flattenChoices makes one enumeration of those that a field and its type each state.
func flattenChoices(schema object) {
	var common []any
	for i, each := range list(schema, "allOf") {
		choices := list(each.(object), "enum")
		switch {
		case choices == nil || len(each.(object)) > 1:
			return
		case i == 0:
			common = choices
		default:
			common = without(common, without(common, choices))
		}
	}
	if common != nil {
		schema["enum"] = common
		delete(schema, "allOf")
	}
}

// union gives a schema that accepts whatever either variant does.
func union(a, b object) object {
	merged := object{}
	for key, own := range a {
		switch {
		case reflect.DeepEqual(own, b[key]):
			merged[key] = own
		case part(a, key) != nil && part(b, key) != nil && (key == "items" || key == "additionalProperties"):
			merged[key] = union(part(a, key), part(b, key))
		case key == "enum" && b[key] != nil:
			merged[key] = append(without(list(a, key), list(b, key)), list(b, key)...)
		case key == "required":
			merged[key] = without(list(a, key), without(list(a, key), list(b, key)))
		}
	}
	properties := object{}
	for _, variant := range []object{a, b} {
		for name, property := range part(variant, "properties") {
			if other := part(properties, name); other != nil {
				property = union(other, property.(object))
			}
			properties[name] = property
		}
	}
	if len(properties) > 0 {
		merged["properties"] = properties
	}
	return merged
}

func without(values, unwanted []any) []any {
	return slices.DeleteFunc(slices.Clone(values), func(value any) bool { return slices.Contains(unwanted, value) })
}
