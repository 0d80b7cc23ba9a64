package repair

import (
	"errors"
	"maps"
	"slices"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/edit"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A draft is the input as some edits leave it. It never changes, so that further edits can be tried and dropped.
type draft struct {
	model *cluster.Generation
	files map[string]FileEdit // by path
	// revision counts the times that edits have changed something.
	revision int
}

// with returns the draft that some more edits would give. It is d itself if they change nothing.
func (d draft) with(edits platform.Edits) (draft, error) {
	edited := *d.model.Input
	edited.Objects = slices.Clone(edited.Objects)
	files := maps.Clone(d.files)
	hasChanged := false
	for i, object := range edited.Objects {
		changes := changesTo(object, edits)
		if len(changes) == 0 {
			continue
		}
		after, err := editObject(object, changes, files)
		if err != nil {
			return draft{}, err
		}
		edited.Objects[i] = after
		if !edit.Equal(object.Root, after.Root) {
			hasChanged = true
		}
	}
	if !hasChanged {
		return d, nil
	}
	return draft{model: d.model.AfterEdit(&edited), files: files, revision: d.revision + 1}, nil
}

// changesTo picks the edits of one object. They may have been made for an earlier copy of it, so it compares files and names.
func changesTo(object *manifest.Object, edits platform.Edits) []edit.Change {
	var changes []edit.Change
	for _, change := range edits {
		if change.At.Position().File == object.Root.Position().File && manifest.IdentityOf(change.At) == object.Identity {
			changes = append(changes, change)
		}
	}
	return changes
}

// editObject applies changes to the text of an object's file, which it keeps in files, and returns the edited object.
func editObject(object *manifest.Object, changes []edit.Change, files map[string]FileEdit) (*manifest.Object, error) {
	if object.IsLive() {
		return nil, errors.New("this is a live object, so editing its file would not change the cluster")
	}
	if object.IsPartial {
		return nil, errors.New("this is a partial object, which a patch or the cluster completes")
	}
	path := object.Root.Position().File
	file, wasRead := files[path]
	if !wasRead {
		data, err := input.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file = FileEdit{Path: path, Before: data, After: data}
	}
	edited, after, err := edit.Apply(path, file.After, changes)
	if err != nil {
		return nil, err
	}
	file.After = after
	files[path] = file
	return edited, nil
}
