package main

import (
	"fmt"
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
	"golang.org/x/tools/go/packages"
)

// TestReleasedNamesAreKept holds everything that a program can name against the two lists in fixtures/released.
func TestReleasedNamesAreKept(t *testing.T) {
	current := slices.Concat(goNames(t), commandNames(), ruleNames())
	released := linesOf(fixtures + "/released/names.txt")
	added := linesOf(fixtures + "/released/names-added.txt")
	for _, name := range slices.Concat(released, added) {
		if !slices.Contains(current, name) {
			t.Errorf("lost or changed: %s", name)
		}
	}
	for _, name := range current {
		if !slices.Contains(released, name) && !slices.Contains(added, name) {
			t.Errorf("new, and promised for good once it is in names-added.txt: %s", name)
		}
	}
}

func linesOf(path string) []string {
	text := string(must(os.ReadFile(path)))
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

func goNames(t *testing.T) []string {
	t.Helper()
	loaded := must(packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: "../.."}, "./lint/...", "./rules/..."))
	var names []string
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			t.Fatal(pkg.Errors)
		}
		if strings.Contains(pkg.PkgPath, "/internal/") {
			continue
		}
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() {
				names = append(names, describeObject("go "+pkg.Name+"."+name, object)...)
			}
		}
	}
	return names
}

func describeObject(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s %s = %s", name, typeText(object.Type()), object.Val())}
	case *types.TypeName:
		return slices.Concat(describeType(name, object.Type()), describeMethods(name, object.Type()))
	}
	return []string{name + " " + typeText(object.Type())}
}

// describeType includes each field's tag, which is its JSON key, and whether == works on the type.
func describeType(name string, typ types.Type) []string {
	fields, isStruct := typ.Underlying().(*types.Struct)
	if !isStruct {
		return []string{name + " " + typeText(typ.Underlying())}
	}
	lines := []string{name + " struct"}
	if types.Comparable(typ) {
		lines = append(lines, name+" is comparable")
	}
	for i := range fields.NumFields() {
		if field := fields.Field(i); field.Exported() {
			line := fmt.Sprintf("%s.%s %s %s", name, field.Name(), typeText(field.Type()), fields.Tag(i))
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func describeMethods(name string, typ types.Type) []string {
	lines := map[string]string{}
	// A method that a value has too is listed as the value's.
	for _, receiver := range []types.Type{types.NewPointer(typ), typ} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				lines[method.Obj().Name()] = fmt.Sprintf("%s.%s on %s %s", name, method.Obj().Name(), typeText(receiver), typeText(method.Type()))
			}
		}
	}
	return slices.Sorted(maps.Values(lines))
}

// typeText leaves out the names of parameters, which no caller depends on.
func typeText(typ types.Type) string {
	signature, isFunc := typ.(*types.Signature)
	if !isFunc {
		return types.TypeString(typ, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var texts []string
		for variable := range tuple.Variables() {
			texts = append(texts, typeText(variable.Type()))
		}
		return strings.Join(texts, ", ")
	}
	parameters := list(signature.Params())
	if signature.Variadic() {
		parameters += "..."
	}
	return fmt.Sprintf("func(%s) (%s)", parameters, list(signature.Results()))
}

func commandNames() []string {
	var names []string
	for _, command := range newApp(new(int)).Commands {
		names = append(names, "command "+command.Name)
		for _, flag := range command.Flags {
			_, repeatable := flag.(*cli.StringSliceFlag)
			takesValue := flag.(cli.DocGenerationFlag).TakesValue()
			for _, name := range flag.Names() {
				names = append(names, fmt.Sprintf("flag %s %s value=%t repeatable=%t", command.Name, name, takesValue, repeatable))
			}
		}
	}
	return names
}

func ruleNames() []string {
	var names []string
	for _, rule := range builtInRules() {
		names = append(names, "rule "+rule.ID)
	}
	return names
}
