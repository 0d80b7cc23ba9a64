package standin

import (
	"encoding/xml"
	"strings"
)

// An Element is XML that is safe to join, as long as it is made by the functions below.
type Element string

// Leaf is an element that holds text. Its name may be followed by attributes.
func Leaf(name, text string) Element {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return Node(name, Element(escaped.String()))
}

// Node is an element that holds others. Its name may be followed by attributes.
func Node(name string, children ...Element) Element {
	var out strings.Builder
	out.WriteString("<" + name + ">")
	for _, child := range children {
		out.WriteString(string(child))
	}
	bare, _, _ := strings.Cut(name, " ")
	out.WriteString("</" + bare + ">")
	return Element(out.String())
}
