package mock

import (
	"encoding/xml"
	"strings"
)

// An Element is a piece of XML. Elements made by [Leaf] and [Node] are well formed, and can be concatenated.
type Element string

// Leaf returns an element that contains text, escaped. The name may be followed by attributes.
func Leaf(name, text string) Element {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return Node(name, Element(escaped.String()))
}

// Node returns an element that contains other elements. The name may be followed by attributes.
func Node(name string, children ...Element) Element {
	var out strings.Builder
	out.WriteString("<" + name + ">")
	for _, child := range children {
		out.WriteString(string(child))
	}
	tag, _, _ := strings.Cut(name, " ")
	out.WriteString("</" + tag + ">")
	return Element(out.String())
}
