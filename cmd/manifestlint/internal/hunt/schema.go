package hunt

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// deepest is far beyond any install-config, and stops an installer that describes an object as holding itself.
const deepest = 12

// A schema asks the installer about its settings, one object at a time.
type schema struct {
	explain func(path string) (string, error)
}

// read gives the fields of the object at a path. It goes down into those that wanted accepts, by their paths below that one.
func (s schema) read(path string, wanted func(below string) bool) ([]*field, error) {
	return s.readBelow("installconfig"+path, "", wanted)
}

func (s schema) readBelow(top, below string, wanted func(string) bool) ([]*field, error) {
	path := strings.TrimSuffix(top+"."+strings.ReplaceAll(below, "[]", ""), ".")
	if strings.Count(path, ".") > deepest {
		return nil, fmt.Errorf("explain %s: the objects are nested too deeply", path)
	}
	text, err := s.explain(path)
	if err != nil {
		return nil, fmt.Errorf("explain %s: %w", path, err)
	}
	fields, err := parseExplain(text)
	if err != nil {
		return nil, fmt.Errorf("explain %s: %w", path, err)
	}
	var reading errgroup.Group
	for _, f := range fields {
		if own := below + f.name; f.kind == "object" && wanted(own) {
			reading.Go(func() (err error) {
				f.fields, err = s.readBelow(top, below+f.step()+".", wanted)
				return err
			})
		}
	}
	return fields, reading.Wait()
}

func everything(string) bool { return true }
func nothing(string) bool    { return false }

// step is the field's part of a longer path, in which [] is a list's first item.
func (f *field) step() string {
	if f.isList {
		return f.name + "[]"
	}
	return f.name
}

func hasField(fields []*field, name string) bool {
	return slices.ContainsFunc(fields, func(f *field) bool { return f.name == name })
}

// A leaf is a setting that takes a value, with the objects that lead to it.
type leaf struct {
	// chain ends with the setting itself.
	chain []*field
}

func leavesOf(f *field, above []*field) (leaves []leaf) {
	chain := append(slices.Clone(above), f)
	if len(f.fields) == 0 {
		return []leaf{{chain}}
	}
	for _, inner := range f.fields {
		leaves = append(leaves, leavesOf(inner, chain)...)
	}
	return leaves
}

func (l leaf) field() *field { return l.chain[len(l.chain)-1] }

// name is the setting's path within its scope: "dataDisks[].lun".
func (l leaf) name() string { return pathOf(l.chain) }

func pathOf(chain []*field) string {
	var path string
	for _, f := range chain[:len(chain)-1] {
		path += f.step() + "."
	}
	return path + chain[len(chain)-1].name
}
