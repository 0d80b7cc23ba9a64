package platform

import (
	"github.com/manifestlint/manifestlint/lint/selector"
)

func (s *Source) IsOnOwner() bool    { return s.origin == fromOwner }
func (s *Source) IsOnPlatform() bool { return s.origin == fromPlatform }

// A List is one field of a row that has details.
type List struct {
	// Item is the path of an item, and Name that of the field that identifies it. They are equal if there is no such field.
	Item, Name string
}

func (s *Source) Lists() []List {
	var lists []List
	for _, field := range s.selector.Fields {
		alone := selector.Selector[*View]{Fields: []selector.Field[*View]{field}}
		lists = append(lists, List{Item: field.Path, Name: alone.Paths()[0]})
	}
	return lists
}
