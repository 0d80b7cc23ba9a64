package schema

import (
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func hasRightType(node *manifest.Node, schema *structural.Structural) bool {
	return expectedType(node, schema) == ""
}

// expectedType returns the type that a node should have, for a message, or "" if its type fits the schema.
func expectedType(node *manifest.Node, schema *structural.Structural) string {
	wanted := schema.Type
	if wanted == mapType && node.IsMap() {
		return ""
	}
	if wanted == listType && node.IsList() {
		return ""
	}
	given := node.ScalarType()
	switch {
	case schema.XIntOrString && given != manifest.StringType && !isInteger(node):
		return "an integer or a string"
	case wanted == mapType:
		return "a map"
	case wanted == listType:
		return "a list"
	case wanted == textType && (!node.IsScalar() || given != manifest.StringType):
		return "a string"
	case wanted == booleanType && given != manifest.BoolType:
		return "true or false"
	case wanted == integerType && !isInteger(node):
		return "an integer"
	case wanted == numberType && given != manifest.NumberType:
		return "a number"
	default:
		return ""
	}
}

func isInteger(node *manifest.Node) bool {
	if node.ScalarType() != manifest.NumberType {
		return false
	}
	_, isWhole := node.Int()
	return isWhole
}

// typeOf names the type of a node that is set.
func typeOf(node *manifest.Node) string {
	switch {
	case node.IsMap():
		return "a map"
	case node.IsList():
		return "a list"
	case node.ScalarType() == manifest.BoolType:
		return "a boolean"
	case node.ScalarType() == manifest.NumberType:
		return "a number"
	default:
		return "a string"
	}
}

// addWrongType reports a value whose type does not fit. If only quotes are missing or extra, its meaning
// is still clear, so the class is not WrongType.
func (v *Validation) addWrongType(at typedNode) {
	node := at.node
	requirement := nameOf(node) + " must be " + expectedType(node, at.schema)
	takesText := at.schema.Type == textType
	takesScalar := at.schema.Type != mapType && at.schema.Type != listType
	switch {
	case node.IsScalar() && (takesText || at.schema.XIntOrString):
		class := Rejected
		// Machine API's mutating webhook makes it text, if it is running by then.
		if takesText && isInProviderSpec(node) {
			class = Suspicious
		}
		v.add(class, node, "%s, but is %s; put it in quotes", requirement, typeOf(node))
	case fitsWithoutQuotes(node, at.schema.Type):
		v.add(Rejected, node, "%s, but is a string; remove the quotes", requirement)
	case takesScalar && shownValue(node) != "":
		v.add(WrongType, node, "%s%s", requirement, butIs(node))
	default:
		v.add(WrongType, node, "%s, but is %s", requirement, typeOf(node))
	}
}

// fitsWithoutQuotes reports whether a string would have the wanted type if it had no quotes.
func fitsWithoutQuotes(node *manifest.Node, wanted string) bool {
	unquoted, _ := manifest.ResolveScalar(node.Text())
	switch wanted {
	case integerType:
		_, isWhole := node.Int()
		return isWhole
	case numberType:
		return unquoted == manifest.NumberType
	case booleanType:
		return unquoted == manifest.BoolType
	default:
		return false
	}
}
