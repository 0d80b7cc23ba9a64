package schema

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// The types of OpenAPI.
const (
	mapType     = "object"
	listType    = "array"
	textType    = "string"
	integerType = "integer"
	numberType  = "number"
	booleanType = "boolean"
)

func (in *Validation) visit(at place) {
	switch {
	case !at.node.IsSet():
		in.judgeNull(at.node)
	case at.node.HasTag() || at.node.IsScalar() && at.node.IsPlaceholder():
		in.judgePlaceholder(at)
	case expectation(at) != "":
		in.refuseType(at)
	case at.node.IsMap():
		in.visitMap(at)
	case at.node.IsList():
		for _, item := range at.node.Items() {
			if at.schema.Items != nil {
				in.visit(place{item, at.schema.Items, at.isDecoded})
			}
		}
	case at.schema.ValueValidation != nil && at.schema.ValueValidation.Format == "byte":
		in.judgeBytes(at.node)
	case in.serverNormalises(at.node):
		in.excused = append(in.excused, at.node)
	default:
		in.judgeChoice(at)
	}
}

// judgeBytes decodes as Go does, which takes an empty value and line breaks.
func (in *Validation) judgeBytes(node *manifest.Node) {
	if _, err := base64.StdEncoding.DecodeString(node.Content().Reveal()); err != nil && !in.object.IsLive() {
		in.add(Rejected, node, "%s is not valid base64", nameOf(node))
	}
}

func (in *Validation) visitMap(at place) {
	in.above = append(in.above, at)
	for _, child := range at.node.Children() {
		if below := in.descend(at, child); below.schema != nil {
			in.visit(below)
		} else if len(at.schema.Properties) > 0 && child.IsSet() && !in.isStatus(at, child) {
			in.judgeUnknownKey(at, child)
		}
	}
	in.above = in.above[:len(in.above)-1]
}

// descend gives the place of a map's key. It supplies the parts that a CRD leaves opaque.
func (in *Validation) descend(at place, child *manifest.Node) place {
	var opaque *structural.Structural
	switch {
	case in.isStatus(at, child):
		return place{node: child}
	case child.Name() == "metadata" && at.node == in.object.Root:
		opaque = in.library.part(metaGroup, "ObjectMeta")
	case child.Name() == "value" && at.node.Name() == "providerSpec":
		opaque = in.providerSchema(child)
	case child.Name() == "config" && at.node.Name() == "spec" && in.object.Is(machineConfigGroup, "MachineConfig"):
		opaque = ignitionSchema(child)
	}
	if opaque != nil {
		return place{child, opaque, true}
	}
	below := valueAt(at.schema, child.Name())
	if below == nil && len(at.schema.Properties) > 0 && !at.schema.XPreserveUnknownFields && strings.Contains(child.Path().String(), ".providerSpec.value.") {
		_, shape := Shape{at.schema}.Key(child.Name())
		below = shape.schema
	}
	return place{child, below, at.isDecoded}
}

// isStatus is true of what the server ignores on creation. The bootstrap does apply the Infrastructure's.
func (in *Validation) isStatus(at place, child *manifest.Node) bool {
	return child.Name() == "status" && at.node == in.object.Root && in.object.Kind != "Infrastructure"
}

func (in *Validation) providerSchema(spec *manifest.Node) *structural.Structural {
	schema := cmp.Or(in.library.part(providerGroup, spec.Key("kind").Text()), in.library.part(providerGroup, in.ProviderKind))
	in.readProvider = in.readProvider || schema != nil
	return schema
}

// expectation says what the node should have been, or is empty if its type fits.
func expectation(at place) string {
	node, wanted := at.node, at.schema.Type
	if node.IsMap() && wanted == mapType || node.IsList() && wanted == listType {
		return ""
	}
	given := node.ScalarType()
	isWhole := false
	if given == manifest.NumberType {
		_, isWhole = node.Int()
	}
	switch {
	case at.schema.XIntOrString && given != manifest.StringType && !isWhole:
		return "a whole number, or text in quotes"
	case wanted == mapType:
		return "a map"
	case wanted == listType:
		return "a list"
	case wanted == textType && !node.IsScalar():
		return "a single value"
	case wanted == textType && given != manifest.StringType:
		return "text, by putting it in quotes"
	case wanted == booleanType && given != manifest.BoolType:
		return "true or false"
	case wanted == integerType && !isWhole:
		return "a whole number"
	case wanted == numberType && given != manifest.NumberType:
		return "a number"
	}
	return ""
}

var typeNames = map[manifest.ScalarType]string{manifest.BoolType: "a boolean", manifest.NumberType: "a number"}

func (in *Validation) refuseType(at place) {
	node, wanted := at.node, at.schema.Type
	unquoted, _ := manifest.ResolveScalar(node.Text())
	_, isWhole := node.Int()
	class, given, advice := WrongType, quote(node), ""
	switch {
	case node.IsScalar() && (wanted == textType || at.schema.XIntOrString):
		class, given = Rejected, typeNames[node.ScalarType()]
		// Machine API's mutating webhook makes it text, if it is running by then.
		if wanted == textType && strings.Contains(node.Path().String(), ".providerSpec.value.") {
			class = Suspicious
		}
	case wanted == integerType && isWhole, wanted == numberType && unquoted == manifest.NumberType, wanted == booleanType && unquoted == manifest.BoolType:
		class, given, advice = Rejected, "text", ", without quotes"
	}
	in.add(class, node, "%s has the wrong type: it is %s; make it %s%s", node.Path().String(), given, expectation(at), advice)
}

func (in *Validation) judgeChoice(at place) {
	if at.schema.ValueValidation == nil || len(at.schema.ValueValidation.Enum) == 0 {
		return
	}
	value := at.node.Content().Reveal()
	if slices.ContainsFunc(at.schema.ValueValidation.Enum, func(choice structural.JSON) bool { return choice.Object == value }) {
		return
	}
	var choices []string
	for _, choice := range at.schema.ValueValidation.Enum {
		choices = append(choices, fmt.Sprint(choice.Object))
	}
	// A server has taken a live object, so its CRD allows the value.
	if slices.Contains(choices, value) || at.isDecoded && value == "" || !at.isDecoded && in.object.IsLive() {
		return
	}
	choices = slices.DeleteFunc(choices, func(choice string) bool { return choice == "" })
	in.add(NotInEnum, at.node, "%s is %s, but must be one of %s%s", nameOf(at.node), quote(at.node), strings.Join(choices, ", "), in.release())
}

// switches turn something on by being there, even as an empty map.
var switches = []string{"spotMarketOptions", "spotVMOptions"}

func (in *Validation) judgeNull(node *manifest.Node) {
	if slices.Contains(switches, node.Name()) && !in.object.IsPartial && !in.object.IsLive() {
		in.add(Suspicious, node, "%s is null, which asks for an on-demand machine; for a Spot machine write %[1]s: {}", node.Name())
	}
}

func (in *Validation) judgePlaceholder(at place) {
	text := at.node.Content().Reveal()
	// Evidence is stored with its credentials hidden.
	if !in.IsFinal || strings.Contains(text, secret.Mark) || in.mayBeLiteral(at, text) {
		in.excused, in.hasPlaceholder = append(in.excused, at.node), true
		return
	}
	in.add(Rejected, at.node, "%s is a placeholder, %s, and nothing fills one in during an install", nameOf(at.node), quote(at.node))
}

// mayBeLiteral reports whether text that looks like a placeholder could be a script, a template or a pattern.
func (in *Validation) mayBeLiteral(at place, text string) bool {
	isUnder := func(keys ...string) bool {
		return slices.ContainsFunc(in.above, func(outer place) bool { return slices.Contains(keys, outer.node.Name()) })
	}
	switch {
	case isUnder("annotations", "gcpMetadata", "additionalMetadata"):
		return true
	case at.schema.Type != textType && !at.schema.XPreserveUnknownFields, isUnder("metadata"), in.object.InMachineGroup():
		return false
	}
	return !manifest.IsWholePlaceholder(text) || in.isNative() && in.object.Kind != "Secret"
}
