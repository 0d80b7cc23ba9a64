// Package shape is a short notation for what an API expects, and the check of a value against it.
package shape

import (
	"strings"
	"sync"
)

type shapeKind uint8

const (
	textShape shapeKind = iota
	integerShape
	booleanShape
	mapShape
	listShape
	anyShape
)

// A Shape is what an API expects at one place. It need not be complete: a key that it lacks is
// only remarked on if it is a near miss of one that it has.
type Shape struct {
	kind    shapeKind
	choices []string
	item    *Shape
	keys    []string // in the order written, so that "nearest" is stable
	fields  map[string]*Shape
}

// Of parses a shape on first use. Keys are separated by spaces, and each may end in:
//
//	#      an integer          =a|b    one of these values
//	?      a boolean           {...}   a map with these keys; {} has keys of the user's choosing
//	*      anything            []      a list, of whatever follows
func Of(notation string) func() *Shape {
	return sync.OnceValue(func() *Shape {
		words := strings.Fields(strings.NewReplacer("{", " { ", "}", " } ").Replace(notation))
		parsed, _ := parseMap(words)
		return parsed
	})
}

func parseMap(words []string) (*Shape, []string) {
	parsed := &Shape{kind: mapShape, fields: map[string]*Shape{}}
	for len(words) > 0 && words[0] != "}" {
		word, choices, enumerated := strings.Cut(words[0], "=")
		key := strings.TrimRight(word, "[]#?*")
		field := &Shape{kind: map[byte]shapeKind{'#': integerShape, '?': booleanShape, '*': anyShape}[word[len(word)-1]]}
		words = words[1:]
		if enumerated {
			field.choices = strings.Split(choices, "|")
		}
		if len(words) > 0 && words[0] == "{" {
			field, words = parseMap(words[1:])
			words = words[1:]
		}
		if strings.Contains(word, "[]") {
			field = &Shape{kind: listShape, item: field}
		}
		parsed.keys = append(parsed.keys, key)
		parsed.fields[key] = field
	}
	return parsed, words
}

// Enumerated lists the paths that take one of a few values.
func (s *Shape) Enumerated() []string {
	var paths []string
	s.walk("", func(path string, field *Shape) {
		if len(field.choices) > 0 {
			paths = append(paths, path)
		}
	})
	return paths
}

// Knows reports whether a path such as "disks[].size" is listed, or lies where anything may stand.
func (s *Shape) Knows(path string) bool {
	known := false
	s.walk("", func(own string, field *Shape) {
		isOpen := field.kind == anyShape || field.kind == mapShape && len(field.keys) == 0
		known = known || path == own || isOpen && strings.HasPrefix(path, own+".")
	})
	return known
}

func (s *Shape) walk(path string, visit func(path string, field *Shape)) {
	visit(path, s)
	if s.item != nil {
		s.item.walk(path+"[]", visit)
	}
	for _, key := range s.keys {
		s.fields[key].walk(strings.TrimPrefix(path+"."+key, "."), visit)
	}
}
