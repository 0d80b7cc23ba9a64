package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
)

// A fieldInfo is what the Go source says about a field, and the OpenAPI file does not.
type fieldInfo struct {
	enum []string
	// isPointer is set if a zero value in the field differs from no value.
	isPointer bool
}

// enumOverrides are the enums that the webhook or the cloud enforces, for fields whose marker is missing or too narrow.
// Nothing enforces a marker inside a provider spec.
var enumOverrides = map[string][]string{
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

// readMachineFields returns the struct fields of the machine packages in dir, by version, type and JSON key.
func readMachineFields(dir string) (map[string]fieldInfo, error) {
	fields := map[string]fieldInfo{}
	for _, version := range []string{"v1", "v1beta1", "v1alpha1"} {
		pkg, err := parsePackage(filepath.Join(dir, version))
		if err != nil {
			return nil, err
		}
		for typeName, structType := range pkg.structs {
			for _, field := range structType.Fields.List {
				if field.Tag != nil {
					fields[version+"."+typeName+"."+jsonKey(field)] = pkg.describeField(field)
				}
			}
		}
	}
	for name, enum := range enumOverrides {
		if field, exists := fields[name]; exists {
			field.enum = enum
			fields[name] = field
		}
	}
	return fields, nil
}

// A goPackage holds the type declarations of one package, by name.
type goPackage struct {
	structs map[string]*ast.StructType
	enums   map[string][]string
}

// parsePackage reads the API types of the package in dir.
func parsePackage(dir string) (goPackage, error) {
	pkg := goPackage{structs: map[string]*ast.StructType{}, enums: map[string][]string{}}
	paths, _ := filepath.Glob(filepath.Join(dir, "types_*.go"))
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return goPackage{}, err
		}
		for _, decl := range file.Decls {
			genDecl, ok := decl.(*ast.GenDecl)
			if !ok || genDecl.Tok != token.TYPE {
				continue
			}
			spec := genDecl.Specs[0].(*ast.TypeSpec)
			pkg.enums[spec.Name.Name] = parseEnumMarker(cmp.Or(spec.Doc, genDecl.Doc))
			if structType, ok := spec.Type.(*ast.StructType); ok {
				pkg.structs[spec.Name.Name] = structType
			}
		}
	}
	return pkg, nil
}

// describeField returns what the source says about a field. Its enum comes from its own marker, or else from that of its type.
func (p goPackage) describeField(field *ast.Field) fieldInfo {
	fieldType := field.Type
	pointer, isPointer := fieldType.(*ast.StarExpr)
	if isPointer {
		fieldType = pointer.X
	}
	enum := parseEnumMarker(field.Doc)
	if typeName, ok := fieldType.(*ast.Ident); ok && enum == nil {
		enum = p.enums[typeName.Name]
	}
	return fieldInfo{enum: enum, isPointer: isPointer}
}

// jsonKey returns the key in a field's json tag.
func jsonKey(field *ast.Field) string {
	tag := reflect.StructTag(strings.Trim(field.Tag.Value, "`"))
	key, _, _ := strings.Cut(tag.Get("json"), ",")
	return key
}

var enumMarker = regexp.MustCompile(`\+kubebuilder:validation:Enum:?=(.*)`)

// parseEnumMarker returns the values of the enum marker in a comment, other than the empty string. It returns nil if there is no marker.
func parseEnumMarker(comment *ast.CommentGroup) []string {
	match := enumMarker.FindStringSubmatch(comment.Text())
	if match == nil {
		return nil
	}
	values := []string{}
	unquoted := strings.ReplaceAll(match[1], `"`, "")
	for value := range strings.SplitSeq(unquoted, ";") {
		if value != "" {
			values = append(values, value)
		}
	}
	return values
}
