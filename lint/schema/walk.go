package schema

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file walks an object and its schema together, and checks what is cheap to check.

// A typedNode is a node, with the schema that its API has for it.
type typedNode struct {
	node   *manifest.Node
	schema *structural.Structural
	// isDecoded is set within what a Go program reads, and no CRD describes. There "" is as good as no value.
	isDecoded bool
}

// visit checks a node and everything below it.
func (v *Validation) visit(at typedNode) {
	node := at.node
	switch {
	case !node.IsSet():
		v.checkNull(node)
	case node.HasTag(), node.IsScalar() && node.IsPlaceholder():
		v.checkPlaceholder(at)
	case !hasRightType(node, at.schema):
		v.addWrongType(at)
	case node.IsMap():
		v.visitMap(at)
	case node.IsList():
		v.visitList(at)
	case at.schema.ValueValidation != nil && at.schema.ValueValidation.Format == "byte":
		v.checkBase64(node)
	case v.serverNormalises(node):
		v.excused = append(v.excused, node)
	default:
		v.checkEnum(at)
	}
}

func (v *Validation) visitList(list typedNode) {
	if list.schema.Items == nil {
		return
	}
	for _, item := range list.node.Items() {
		v.visit(typedNode{node: item, schema: list.schema.Items, isDecoded: list.isDecoded})
	}
}

func (v *Validation) visitMap(parent typedNode) {
	v.ancestors = append(v.ancestors, parent)
	listsKeys := len(parent.schema.Properties) > 0
	for _, node := range parent.node.Children() {
		child := v.typedChild(parent, node)
		if child.schema != nil {
			v.visit(child)
		} else if listsKeys && node.IsSet() && !v.isIgnoredStatus(node) {
			v.checkUnknownKey(parent, node)
		}
	}
	v.ancestors = v.ancestors[:len(v.ancestors)-1]
}

// typedChild returns a map's child with its schema, which is nil if the API has no such key.
func (v *Validation) typedChild(parent typedNode, child *manifest.Node) typedNode {
	if v.isIgnoredStatus(child) {
		return typedNode{node: child}
	}
	if schema := v.opaqueSchema(child); schema != nil {
		return typedNode{node: child, schema: schema, isDecoded: true}
	}
	schema := schemaOfKey(parent.schema, child.Name())
	hasFixedKeys := len(parent.schema.Properties) > 0 && !parent.schema.XPreserveUnknownFields
	// Go's decoder reads a provider spec, and it ignores the case of a key.
	if schema == nil && hasFixedKeys && isInProviderSpec(child) {
		canonical, _ := shapeOf(parent.schema).Key(child.Name())
		schema = schemaOfKey(parent.schema, canonical)
	}
	return typedNode{node: child, schema: schema, isDecoded: parent.isDecoded}
}

// opaqueSchema returns the schema of a part that CRDs leave opaque: metadata, a provider spec or an Ignition config.
// It returns nil for any other value of a map.
func (v *Validation) opaqueSchema(node *manifest.Node) *structural.Structural {
	switch {
	case node.Name() == "metadata" && node.Parent() == v.object.Root:
		return v.library.fragment(metaGroup, "ObjectMeta").newest()
	case isProviderSpec(node):
		return v.providerSchema(node)
	case node.Name() == "config" && node.Parent().Name() == "spec" && v.isMachineConfig():
		return ignitionSchema(node)
	default:
		return nil
	}
}

// providerSchema returns the schema of a provider spec, or nil, and records whether there is one.
func (v *Validation) providerSchema(spec *manifest.Node) *structural.Structural {
	h := cmp.Or(v.library.fragment(providerGroup, spec.Key("kind").Text()), v.library.fragment(providerGroup, v.ProviderKind))
	if h == nil {
		return nil
	}
	v.hasProviderSchema = true
	v.providerHistory = h
	return v.variantFor(h, v.set).schema() // every release has every provider spec
}

// ignoresStatus reports whether the object's status is ignored when it is created. The bootstrap does apply the Infrastructure's.
func (v *Validation) ignoresStatus() bool { return v.object.Kind != "Infrastructure" }

func (v *Validation) isIgnoredStatus(node *manifest.Node) bool {
	return node.Name() == "status" && node.Parent() == v.object.Root && v.ignoresStatus()
}

// wasAcceptedByServer reports whether a cluster has validated a value against its own CRD, which may be newer than ours.
func (v *Validation) wasAcceptedByServer(at typedNode) bool {
	return !at.isDecoded && v.object.IsLive()
}

// checkBase64 decodes a value as Go does, which accepts an empty value and line breaks.
func (v *Validation) checkBase64(node *manifest.Node) {
	_, err := base64.StdEncoding.DecodeString(node.Content().Reveal())
	if err != nil && !v.object.IsLive() {
		v.add(Rejected, node, "%s must be valid base64", nameOf(node))
	}
}

// checkEnum reports a scalar that is not one of the values that its schema lists.
func (v *Validation) checkEnum(at typedNode) {
	hasEnum := at.schema.ValueValidation != nil && len(at.schema.ValueValidation.Enum) > 0
	if !hasEnum || isInEnum(at.node, at.schema) || v.wasAcceptedByServer(at) {
		return
	}
	if at.isDecoded && at.node.Content().IsEmpty() {
		return
	}
	var choices []string
	for _, choice := range at.schema.ValueValidation.Enum {
		if text := enumText(choice); text != "" {
			choices = append(choices, text)
		}
	}
	subject := nameOf(at.node)
	// A value that some release lists is no secret.
	if accepting := v.listingValue(at.node); accepting != 0 {
		v.addUnavailable(NotInEnum, at.node, fmt.Sprintf("the value %q of %s", at.node.Text(), subject), accepting)
		return
	}
	if shown := shownValue(at.node); shown != "" {
		subject += " is " + shown + ", but"
	}
	v.add(NotInEnum, at.node, "%s must be one of %s%s", subject, strings.Join(choices, ", "), v.asOfRelease())

	nearest, edits := manifest.Nearest(at.node.Text(), choices)
	if !isTypo(at.node.Text(), nearest, edits) && !at.node.IsEmpty() {
		v.markLastAsNew()
	}
	mayBeOfAnotherTime := v.kind.isBuiltin() && v.Target.IsOld() || v.isBeyondPins()
	if mayBeOfAnotherTime && !isTypo(at.node.Text(), nearest, edits) {
		v.doubtLast()
	}
}

// isInEnum reports whether a schema lists a node's value.
func isInEnum(node *manifest.Node, schema *structural.Structural) bool {
	if schema.ValueValidation == nil {
		return false
	}
	value := node.Content()
	for _, choice := range schema.ValueValidation.Enum {
		if value.Equal(secret.Plain(enumText(choice))) {
			return true
		}
	}
	return false
}

func enumText(choice structural.JSON) string {
	if text, isText := choice.Object.(string); isText {
		return text
	}
	return fmt.Sprint(choice.Object)
}

// spotKeys ask for a Spot machine by being there, even as an empty map.
var spotKeys = []string{"spotMarketOptions", "spotVMOptions"}

// checkNull reports a null that was probably meant as an empty map.
func (v *Validation) checkNull(node *manifest.Node) {
	if slices.Contains(spotKeys, node.Name()) && !v.object.IsPartial && !v.object.IsLive() {
		v.add(Suspicious, node, "%s is null, which requests an on-demand instance; for a Spot instance, write %[1]s: {}", node.Name())
	}
}

// checkPlaceholder reports a placeholder that nothing will fill in, and excuses any other.
func (v *Validation) checkPlaceholder(at typedNode) {
	if !v.IsFinal || wasRedactedInFile(at.node) || v.mayBeLiteral(at) {
		if v.IsFinal && v.hasExampleValue(at.node) {
			v.add(Suspicious, at.node, "%s has a placeholder in it; nothing substitutes placeholders during an install", nameOf(at.node))
		}
		v.excused = append(v.excused, at.node)
		v.hasPlaceholder = true
		return
	}
	placeholder := "a placeholder"
	if shown := shownValue(at.node); shown != "" {
		placeholder += ", " + shown
	}
	v.add(Rejected, at.node, "%s is %s; nothing substitutes placeholders during an install", nameOf(at.node), placeholder)
}

// exampleValue matches one line with a placeholder as the documentation writes it, but not the name of a group in a regular expression.
var exampleValue = regexp.MustCompile(`^(?:.*[^?P\n])?(?:<[\w .-]+>|\$\{\w+\}).*$`)

// hasExampleValue reports whether a part of a setting was left as in an example. Text that programs read may have such a part on purpose.
func (v *Validation) hasExampleValue(node *manifest.Node) bool {
	isForPrograms := v.isNative() || v.isUnder("annotations", "gcpMetadata", "additionalMetadata", "contents", "env") || node.Name() == "contents"
	return !isForPrograms && !node.Content().IsHidden() && !wasRedactedInFile(node) && exampleValue.MatchString(node.Text())
}

// wasRedactedInFile reports whether the file itself has a credential hidden in this value, as stored evidence does.
func wasRedactedInFile(node *manifest.Node) bool {
	return strings.Contains(node.Content().Reveal(), secret.Mark)
}

// mayBeLiteral reports whether text that looks like a placeholder could be a script, a template or a pattern.
func (v *Validation) mayBeLiteral(at typedNode) bool {
	if v.isUnder("annotations", "gcpMetadata", "additionalMetadata") {
		return true
	}
	takesText := at.schema.Type == textType || at.schema.XPreserveUnknownFields
	if !takesText || v.isUnder("metadata") || v.object.InMachineGroup() {
		return false
	}
	if v.isNative() && v.object.Kind != "Secret" {
		return true
	}
	return !manifest.IsWholePlaceholder(at.node.Content().Reveal())
}

// isUnder reports whether the node that is being visited is in a map with one of the keys.
func (v *Validation) isUnder(keys ...string) bool {
	for _, ancestor := range v.ancestors {
		if slices.Contains(keys, ancestor.node.Name()) {
			return true
		}
	}
	return false
}
