package hunt

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// maxDepth is far beyond any install-config. It stops an installer that describes an object as containing itself.
const maxDepth = 12

// A schema asks the installer about its settings, one object at a time.
type schema struct {
	// explain returns the installer's description of an object.
	explain func(path string) (string, error)
}

// An objectFilter reports whether the fields of an object are to be read too. The path is that of a [fieldChain].
type objectFilter func(path string) bool

func everyObject(string) bool { return true }
func noObject(string) bool    { return false }

// read returns the fields of the object at a path, and those of the objects below it that the filter accepts.
func (s schema) read(path string, isWanted objectFilter) ([]*field, error) {
	return s.readObject("installconfig"+path, nil, isWanted)
}

// readObject is read for the object that a chain of fields leads to. The path is the one that "explain" takes.
func (s schema) readObject(path string, chain fieldChain, isWanted objectFilter) ([]*field, error) {
	if strings.Count(path, ".") > maxDepth {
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
		inner := chain.child(f)
		if f.kind != "object" || !isWanted(inner.path()) {
			continue
		}
		reading.Go(func() (err error) {
			f.fields, err = s.readObject(path+"."+f.name, inner, isWanted)
			return err
		})
	}
	return fields, reading.Wait()
}

// A fieldChain is a field, after the objects that lead to it from the top of its scope.
type fieldChain []*field

func (c fieldChain) last() *field {
	return c[len(c)-1]
}

// child returns the chain with one more field. It does not change c.
func (c fieldChain) child(f *field) fieldChain {
	return append(slices.Clip(c), f)
}

// path returns the field's path within its scope, such as "dataDisks[].lun".
func (c fieldChain) path() string {
	return strings.TrimSuffix(c.itemPath(), "[]")
}

// itemPath is like path, but if the field is a list, it leads to the first item.
func (c fieldChain) itemPath() string {
	steps := make([]string, len(c))
	for i, f := range c {
		steps[i] = f.name
		if f.isList {
			steps[i] += "[]"
		}
	}
	return strings.Join(steps, ".")
}

// leaves returns the chain of each setting that takes a value, at or below the field.
func (c fieldChain) leaves() []fieldChain {
	if len(c.last().fields) == 0 {
		return []fieldChain{c}
	}
	var leaves []fieldChain
	for _, f := range c.last().fields {
		leaves = append(leaves, c.child(f).leaves()...)
	}
	return leaves
}
