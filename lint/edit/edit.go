// Package edit changes some values of a YAML or JSON file, and leaves every other byte as it was.
package edit

import (
	"encoding/json"
	"errors"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// The reasons why a file cannot be edited.
var (
	ErrAliased = errors.New("the value is shared through a YAML anchor or alias, or has a tag; replace it with a plain value")
	ErrLayout  = errors.New("the file's layout cannot be edited safely; make this change by hand")
)

// maxSplices ends an edit that makes no progress.
const maxSplices = 500

// Apply makes changes to one object of a file, and returns the edited object and the file's new contents.
// It makes a few splices at a time, and parses the text again after them, until every object holds exactly what it should.
func Apply(name string, data []byte, changes []Change) (edited *manifest.Object, after []byte, err error) {
	encoding := detectEncoding(data)
	body := encoding.decode(data)
	objects, err := manifest.Parse(name, body)
	if err != nil {
		return nil, nil, err
	}
	target := indexOfObject(objects, manifest.IdentityOf(changes[0].At))
	if target < 0 {
		return nil, nil, ErrLayout
	}
	var wanted []*Content
	for _, object := range objects {
		wanted = append(wanted, contentOf(object.Root))
	}
	wanted[target] = contentAfter(objects[target].Root, changes)
	// A map is emptied or first filled by replacing it in its parent, and a document has none.
	if len(wanted[target].children) == 0 || len(objects[target].Root.Children()) == 0 {
		return nil, nil, ErrLayout
	}

	isJSON := json.Valid(body)
	for range maxSplices {
		next := nextDifferences(objects, wanted)
		if len(next) == 0 {
			return objects[target], encoding.encode(body), nil
		}
		for _, d := range next {
			body, err = newFileText(body, isJSON).apply(d)
			if err != nil {
				return nil, nil, err
			}
		}
		objects, err = manifest.Parse(name, body)
		if err != nil || len(objects) != len(wanted) {
			return nil, nil, ErrLayout
		}
	}
	return nil, nil, ErrLayout
}

func indexOfObject(objects []*manifest.Object, identity manifest.Identity) int {
	for i, object := range objects {
		if object.Identity == identity {
			return i
		}
	}
	return -1
}
