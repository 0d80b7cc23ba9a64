package offline

import (
	"encoding/xml"
	"math/rand/v2"
	"strings"
)

// An element is XML that is safe to join, since it can only be made by the functions below.
type element string

func leaf(name, text string) element {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return node(name, element(escaped.String()))
}

func node(name string, children ...element) element {
	var out strings.Builder
	out.WriteString("<" + name + ">")
	for _, child := range children {
		out.WriteString(string(child))
	}
	out.WriteString("</" + name + ">")
	return element(out.String())
}

// list shuffles its items. AWS promises no order, and this brings out installers that rely on one.
func list(name string, items []element) element {
	rand.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return node(name, items...)
}
