package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1"
	machinev1alpha1 "github.com/openshift/api/machine/v1alpha1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"sigs.k8s.io/yaml"
)

var specTypes = map[string]reflect.Type{
	"AWSMachineProviderConfig":     reflect.TypeFor[machinev1beta1.AWSMachineProviderConfig](),
	"AzureMachineProviderSpec":     reflect.TypeFor[machinev1beta1.AzureMachineProviderSpec](),
	"GCPMachineProviderSpec":       reflect.TypeFor[machinev1beta1.GCPMachineProviderSpec](),
	"NutanixMachineProviderConfig": reflect.TypeFor[machinev1.NutanixMachineProviderConfig](),
	"OpenstackProviderSpec":        reflect.TypeFor[machinev1alpha1.OpenstackProviderSpec](),
	"PowerVSMachineProviderConfig": reflect.TypeFor[machinev1.PowerVSMachineProviderConfig](),
	"VSphereMachineProviderSpec":   reflect.TypeFor[machinev1beta1.VSphereMachineProviderSpec](),
}

//go:embed features.yaml
var featuresText []byte

// features has, for each kind of provider spec, valid settings that the fixtures lack. A random value would rarely reach their checks.
var features = decode[map[string][]object](must(yaml.YAMLToJSON(featuresText)))

// A mutation adds some features to a provider spec, and then sets or deletes one value.
type mutation struct {
	features []object
	// path has keys, and "0" for the first item of a list.
	path      []string
	value     any
	isDeleted bool
}

func (m mutation) String() string {
	change := "= " + string(must(json.Marshal(m.value)))
	if m.isDeleted {
		change = "deleted"
	}
	text := strings.Join(m.path, ".") + " " + change
	if len(m.features) > 0 {
		text += ", after adding " + string(must(json.Marshal(m.features)))
	}
	return text
}

// newMutation draws a mutation for a spec. It mostly changes what is there, and sometimes any field of the Go type.
func newMutation(spec object, random *rand.Rand) mutation {
	kind := spec["kind"].(string)
	var m mutation
	for range random.IntN(3) {
		m.features = append(m.features, pick(features[kind], random))
	}
	fields := fieldsOf(specTypes[kind], nil)
	present := spec
	if len(m.features) > 0 {
		present = m.features[0]
	}
	if random.IntN(4) > 0 {
		fields = slices.DeleteFunc(fields, func(f field) bool { return !has(present, f.path) })
	}
	chosen := pick(fields, random)
	m.path = chosen.path
	m.isDeleted = random.IntN(3) == 0
	m.value = pick(valuesOf(chosen.goType), random)
	return m
}

func pick[T any](choices []T, random *rand.Rand) T { return choices[random.IntN(len(choices))] }

func (m mutation) apply(spec object) {
	for _, feature := range m.features {
		merge(spec, decode[object](must(json.Marshal(feature))))
	}
	if !m.isDeleted || has(spec, m.path) {
		m.change(spec, m.path)
	}
}

func merge(into, from object) {
	for _, key := range slices.Sorted(maps.Keys(from)) {
		inner, isMap := into[key].(object)
		if other, isOtherMap := from[key].(object); isMap && isOtherMap {
			merge(inner, other)
		} else {
			into[key] = from[key]
		}
	}
}

// change returns a value with the mutation made at a path below it. It creates what leads there.
func (m mutation) change(value any, path []string) any {
	if len(path) == 0 {
		return decode[any](must(json.Marshal(m.value)))
	}
	isDeletedHere := m.isDeleted && len(path) == 1
	if path[0] == "0" {
		list, _ := value.([]any)
		if len(list) == 0 {
			list = []any{nil}
		}
		if isDeletedHere {
			return list[1:]
		}
		list[0] = m.change(list[0], path[1:])
		return list
	}
	holder, isMap := value.(object)
	if !isMap {
		holder = object{}
	}
	if isDeletedHere {
		delete(holder, path[0])
	} else {
		holder[path[0]] = m.change(holder[path[0]], path[1:])
	}
	return holder
}

func has(value any, path []string) bool {
	if len(path) == 0 {
		return true
	}
	if list, isList := value.([]any); isList {
		return len(list) > 0 && has(list[0], path[1:])
	}
	holder, _ := value.(object)
	inner, found := holder[path[0]]
	return found && has(inner, path[1:])
}

// A field is a place in a provider spec.
type field struct {
	path   []string
	goType reflect.Type
}

// fieldsOf lists the fields at any depth below a Go type.
func fieldsOf(goType reflect.Type, path []string) []field {
	var fields []field
	add := func(step string, inner reflect.Type) {
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		below := append(slices.Clone(path), step)
		fields = append(fields, field{path: below, goType: inner})
		if !isTextual(inner) && step != "metadata" {
			fields = append(fields, fieldsOf(inner, below)...)
		}
	}
	switch goType.Kind() {
	case reflect.Slice:
		add("0", goType.Elem())
	case reflect.Struct:
		for member := range goType.Fields() {
			name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
			if name == "" && member.Anonymous {
				fields = append(fields, fieldsOf(member.Type, path)...)
			} else if name != "" {
				add(name, member.Type)
			}
		}
	}
	return fields
}

// isTextual reports whether a struct is written as one value.
func isTextual(goType reflect.Type) bool {
	return goType.Name() == "Quantity" || goType.Name() == "IntOrString"
}

// valuesOf returns values of the right type, some of which are likely to be out of range.
func valuesOf(goType reflect.Type) []any {
	switch {
	case isTextual(goType):
		return []any{"1", 2, "500Mi", "200Gi", "many"}
	case goType.Kind() == reflect.String:
		return []any{"", "other-value", "Enabled", "Disabled"}
	case goType.Kind() == reflect.Bool:
		return []any{false, true}
	case goType.Kind() == reflect.Slice:
		return []any{[]any{}}
	case goType.Kind() == reflect.Map:
		return []any{object{}, object{"team": "a"}}
	case goType.Kind() == reflect.Struct:
		return []any{object{}}
	case goType.ConvertibleTo(reflect.TypeFor[int]()):
		return []any{-1, 0, 1, 200, 70000}
	default:
		panic(fmt.Sprint("no values for ", goType))
	}
}
