// Package edit changes some values of a YAML or JSON file, and leaves every other byte as it was.
package edit

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"golang.org/x/text/encoding/unicode"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Why a file cannot be edited.
var (
	ErrAliased = errors.New("the value is shared through a YAML anchor or alias, or has a tag; write it out")
	ErrLayout  = errors.New("the file is laid out in a way that cannot be edited safely")
)

// Apply makes changes to one object of a file. It goes one splice at a time, and parses the
// text again after each, until every object holds exactly what it should.
func Apply(name string, data []byte, changes []Change) (edited *manifest.Object, after []byte, err error) {
	const mostSplices = 500
	body, encode := decode(data)
	objects, err := manifest.Parse(name, body)
	if err != nil {
		return nil, nil, err
	}
	own := slices.IndexFunc(objects, func(o *manifest.Object) bool { return o.Identity == manifest.IdentityOf(changes[0].At) })
	if own < 0 {
		return nil, nil, ErrLayout
	}
	var wanted []*Content
	for _, object := range objects {
		wanted = append(wanted, copyOf(object.Root))
	}
	wanted[own] = changed(objects[own].Root, changes)
	// A map is emptied or first filled by replacing it in its holder, and a document has none.
	if len(wanted[own].children) == 0 || len(objects[own].Root.Children()) == 0 {
		return nil, nil, ErrLayout
	}

	isJSON := json.Valid(body)
	for range mostSplices {
		next, differs := nextDifference(objects, wanted)
		if !differs {
			return objects[own], encode(body), nil
		}
		if body, err = newText(body, isJSON).mend(next); err != nil {
			return nil, nil, err
		}
		if objects, err = manifest.Parse(name, body); err != nil || len(objects) != len(wanted) {
			break
		}
	}
	return nil, nil, ErrLayout
}

// decode gives a file's text as UTF-8 with no byte order mark, and the way back.
func decode(data []byte) (body []byte, encode func([]byte) []byte) {
	order := unicode.BigEndian
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		order = unicode.LittleEndian
	case !bytes.HasPrefix(data, []byte("\xfe\xff")):
		body = bytes.TrimPrefix(data, []byte("\ufeff"))
		mark := data[:len(data)-len(body)]
		return body, func(body []byte) []byte { return slices.Concat(mark, body) }
	}
	encoding := unicode.UTF16(order, unicode.UseBOM)
	// These replace what is invalid, and so never fail.
	body, _ = encoding.NewDecoder().Bytes(data)
	return body, func(body []byte) []byte {
		data, _ := encoding.NewEncoder().Bytes(body)
		return data
	}
}

// A difference is one child of a map or a list that has to come, go or change.
type difference struct {
	holder *manifest.Node
	// index is the child's own or, if it is to be added, that of the child before which it goes.
	index int
	// value is nil if the child is to go.
	value *Content
	isNew bool
}

func nextDifference(objects []*manifest.Object, wanted []*Content) (difference, bool) {
	for i, object := range objects {
		if !wanted[i].equals(copyOf(object.Root)) {
			return differenceIn(object.Root, wanted[i]), true
		}
	}
	return difference{}, false
}

// differenceIn takes two maps or two lists that differ. It adds before it removes, so that neither is ever empty.
func differenceIn(holder *manifest.Node, want *Content) difference {
	have := copyOf(holder)
	d := difference{holder: holder}
	if holder.IsMap() {
		d.index, d.value, d.isNew = nextInMap(have, want)
	} else {
		d.index, d.value, d.isNew = nextInList(have.children, want.children)
	}
	if d.isNew || d.value == nil {
		return d
	}
	if old := have.children[d.index]; old.kind == d.value.kind && len(old.children) > 0 && len(d.value.children) > 0 {
		return differenceIn(holder.Children()[d.index], d.value)
	}
	return d
}

func nextInMap(have, want *Content) (index int, value *Content, isNew bool) {
	for _, entry := range want.children {
		if have.child(entry.key) == nil {
			return placeOfKey(have, entry.key), entry, true
		}
	}
	index = slices.IndexFunc(have.children, func(entry *Content) bool { return !entry.equals(want.child(entry.key)) })
	return index, want.child(have.children[index].key), false
}

// placeOfKey keeps sorted keys sorted, as the installer writes them, but never puts one first.
func placeOfKey(holder *Content, key string) int {
	for i, entry := range holder.children[1:] {
		if holder.children[i].key < key && key < entry.key {
			return i + 1
		}
	}
	return len(holder.children)
}

func nextInList(have, want []*Content) (index int, value *Content, isNew bool) {
	for index < min(len(have), len(want)) && have[index].equals(want[index]) {
		index++
	}
	switch {
	case len(have) > len(want) && (index == len(want) || slices.ContainsFunc(have[index+1:], want[index].equals)):
		return index, nil, false
	case len(have) < len(want) && (index == len(have) || slices.ContainsFunc(want[index+1:], have[index].equals)):
		return index, want[index], true
	}
	return index, want[index], false
}
