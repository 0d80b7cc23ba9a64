package schema

import (
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func hasRightType(node *manifest.Node, schema *structural.Structural) bool {
	return typeAdvice(node, schema) == ""
}

// typeAdvice returns what a node should have been, for a message, or "" if its type fits the schema.
func typeAdvice(node *manifest.Node, schema *structural.Structural) string {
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
	case wanted == integerType && !isInteger(node):
		return "a whole number"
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

var scalarTypeNames = map[manifest.ScalarType]string{manifest.BoolType: "a boolean", manifest.NumberType: "a number"}

// addWrongType reports a value whose type does not fit. If only quotes are missing or extra, its meaning
// is still clear, so the class is not WrongType.
func (v *Validation) addWrongType(at typedNode) {
	const format = "%s has the wrong type: it is %s; make it %s"
	node := at.node
	advice := typeAdvice(node, at.schema)
	takesText := at.schema.Type == textType
	switch {
	case node.IsScalar() && (takesText || at.schema.XIntOrString):
		class := Rejected
		// Machine API's mutating webhook makes it text, if it is running by then.
		if takesText && isInProviderSpec(node) {
			class = Suspicious
		}
		v.add(class, node, format, node.Path(), scalarTypeNames[node.ScalarType()], advice)
	case fitsWithoutQuotes(node, at.schema.Type):
		v.add(Rejected, node, format, node.Path(), "text", advice+", without quotes")
	default:
		v.add(WrongType, node, format, node.Path(), describeValue(node), advice)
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
