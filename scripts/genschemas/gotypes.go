package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

const machineTypes = "com.github.openshift.api.machine."

// providerSpecs are filed under the group "provider", by the kind that they have in a manifest.
var providerSpecs = []string{
	"v1beta1.AWSMachineProviderConfig", "v1beta1.AzureMachineProviderSpec", "v1beta1.GCPMachineProviderSpec",
	"v1beta1.VSphereMachineProviderSpec", "v1alpha1.OpenstackProviderSpec",
	"v1.NutanixMachineProviderConfig", "v1.PowerVSMachineProviderConfig",
}

// unmarkedChoices are the enumerations that the webhook or the cloud holds to, where no marker states them or the marker is too narrow.
// Nothing enforces a marker inside a provider spec.
var unmarkedChoices = map[string][]string{
	"v1beta1.Placement.tenancy":             {"default", "dedicated", "host"},
	"v1beta1.EBSBlockDeviceSpec.volumeType": {"standard", "gp2", "gp3", "io1", "io2", "sc1", "st1"},
	"v1beta1.LoadBalancerReference.type":    {"classic", "network"},
	"v1beta1.GCPDisk.type":                  {"pd-standard", "pd-ssd", "pd-balanced", "hyperdisk-balanced"},
	"v1beta1.Image.type":                    {"ID", "MarketplaceNoPlan", "MarketplaceWithPlan"},

	"v1beta1.VSphereMachineProviderSpec.cloneMode": {"fullClone", "linkedClone"},
	"v1beta1.DataDiskManagedDiskParameters.storageAccountType": {
		"Standard_LRS", "StandardSSD_LRS", "StandardSSD_ZRS", "Premium_LRS", "Premium_ZRS", "PremiumV2_LRS", "UltraSSD_LRS",
	},
}

var (
	// groups are those of Kubernetes itself that openshift/api describes in full.
	groups = map[string]string{
		"core": "", "rbac": "rbac.authorization.k8s.io", "admissionregistration": "admissionregistration.k8s.io",
	}
	clusterScoped = regexp.MustCompile(`^(Cluster|Mutating|Validating)|^(Namespace|Node|PersistentVolume|ComponentStatus|RangeAllocation)$`)
	enumMarker    = regexp.MustCompile(`\+kubebuilder:validation:Enum:?=(.*)`)
)

type goTypes struct {
	Definitions map[string]object
	// choices are by version, type and key.
	choices map[string][]string
	// pointers, under the same names, are the fields in which a zero differs from no value.
	pointers map[string]bool
}

// addGoTypes adds what no CRD describes.
func (c catalogue) addGoTypes(dir string) error {
	data, err := os.ReadFile(filepath.Join(dir, "openapi/openapi.json"))
	if err != nil {
		return err
	}
	types := goTypes{choices: maps.Clone(unmarkedChoices), pointers: map[string]bool{}}
	if err := json.Unmarshal(data, &types); err != nil {
		return err
	}
	for _, version := range []string{"v1", "v1beta1", "v1alpha1"} {
		if err := types.readMarkers(filepath.Join(dir, "machine", version)); err != nil {
			return err
		}
	}
	release := openshiftAPI.release()
	for _, name := range providerSpecs {
		_, kindName, _ := strings.Cut(name, ".")
		c.add(kind{Group: "provider", Name: kindName, Source: release}, "v1", types.expand(machineTypes+name))
	}
	c.add(kind{Group: "meta", Name: "ObjectMeta", Source: release}, "v1", types.expand("io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"))
	for name, definition := range types.Definitions {
		steps := strings.Split(strings.TrimPrefix(name, "io.k8s.api."), ".")
		group, isWanted := groups[steps[0]]
		properties := part(definition, "properties")
		if isWanted && properties["kind"] != nil && properties["metadata"] != nil && !strings.HasSuffix(name, "List") {
			schema := types.expand(name)
			delete(part(schema, "properties"), "status")
			c.add(kind{Group: group, Name: steps[2], Namespaced: !clusterScoped.MatchString(steps[2]), Source: release}, steps[1], schema)
		}
	}
	return nil
}

// expand follows every reference. It drops "required", which a Go decoder does not hold to.
func (t goTypes) expand(name string) object {
	switch name[strings.LastIndex(name, ".")+1:] {
	case "Quantity":
		return object{"x-kubernetes-preserve-unknown-fields": true}
	case "IntOrString":
		return object{"x-kubernetes-int-or-string": true}
	}
	schema := t.expandInline(t.Definitions[name])
	for key, property := range part(schema, "properties") {
		field := strings.TrimPrefix(name, machineTypes) + "." + key
		if choices := t.choices[field]; choices != nil {
			property.(object)["enum"] = choices
		}
		if t.pointers[field] {
			property.(object)["nullable"] = true
		}
	}
	return schema
}

func (t goTypes) expandInline(from object) object {
	if reference, isReference := from["$ref"].(string); isReference {
		return t.expand(strings.TrimPrefix(reference, "#/definitions/"))
	}
	schema := object{}
	for key, value := range from {
		switch {
		case key == "type" || key == "enum" || key == "format" && value == "byte":
			schema[key] = value
		case key == "items" || key == "additionalProperties":
			schema[key] = t.expandInline(value.(object))
		case key == "properties":
			properties := object{}
			for name, property := range value.(object) {
				properties[name] = t.expandInline(property.(object))
			}
			schema[key] = properties
		}
	}
	return schema
}

// readMarkers finds the enumerations and the pointers of one package, which its OpenAPI file leaves out.
func (t goTypes) readMarkers(dir string) error {
	files, _ := filepath.Glob(filepath.Join(dir, "types_*.go"))
	ofType := map[string][]string{}
	structs := map[string]*ast.StructType{}
	for _, file := range files {
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ParseComments)
		if err != nil {
			return err
		}
		for _, declaration := range parsed.Decls {
			general, isGeneral := declaration.(*ast.GenDecl)
			if !isGeneral || general.Tok != token.TYPE {
				continue
			}
			named := general.Specs[0].(*ast.TypeSpec)
			ofType[named.Name.Name] = choicesIn(cmp.Or(named.Doc, general.Doc))
			if fields, isStruct := named.Type.(*ast.StructType); isStruct {
				structs[named.Name.Name] = fields
			}
		}
	}
	for name, fields := range structs {
		for _, field := range fields.Fields.List {
			choices := choicesIn(field.Doc)
			if choices == nil {
				choices = ofType[typeName(field.Type)]
			}
			if field.Tag == nil {
				continue
			}
			key, _, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
			key = filepath.Base(dir) + "." + name + "." + key
			_, t.pointers[key] = field.Type.(*ast.StarExpr)
			if choices != nil && unmarkedChoices[key] == nil {
				t.choices[key] = choices
			}
		}
	}
	return nil
}

func typeName(expression ast.Expr) string {
	if pointer, isPointer := expression.(*ast.StarExpr); isPointer {
		expression = pointer.X
	}
	return fmt.Sprint(expression)
}

func choicesIn(comment *ast.CommentGroup) []string {
	match := enumMarker.FindStringSubmatch(comment.Text())
	if match == nil {
		return nil
	}
	choices := strings.Split(strings.ReplaceAll(match[1], `"`, ""), ";")
	return slices.DeleteFunc(choices, func(choice string) bool { return choice == "" })
}
