package manifest

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// A CopyFinder finds the places where known credentials have been copied.
type CopyFinder struct {
	index secret.Index
	// sources maps every credential to its Source, which may be nil.
	sources map[string]*Node
}

// NewCopyFinder prepares a search of the objects for the credentials.
//
// It leaves out a credential that is part of several objects' names, such as a password that equals
// the cluster's name. The file names give that away, and hiding it would leave nothing to check.
func NewCopyFinder(credentials []Credential, objects []*Object) *CopyFinder {
	f := &CopyFinder{sources: map[string]*Node{}}
	for _, credential := range credentials {
		value := *credential.value
		if value != "" && f.sources[value] == nil {
			f.sources[value] = credential.Source
			f.index.Add(value)
		}
	}
	if !f.IsEmpty() {
		f.forgetPartsOfNames(objects)
	}
	return f
}

// forgetPartsOfNames stops the search for each credential that is in the identity of more than one object.
func (f *CopyFinder) forgetPartsOfNames(objects []*Object) {
	uses := map[string]int{}
	for _, object := range objects {
		identity := strings.Join([]string{object.Group, object.Kind, object.Namespace, object.Name}, " ")
		found := f.index.Find(identity)
		for word := range strings.FieldsFuncSeq(identity, isNameSeparator) {
			if f.sources[word] != nil {
				found = append(found, word)
			}
		}
		slices.Sort(found)
		for _, value := range slices.Compact(found) {
			uses[value]++
		}
	}
	for value, count := range uses {
		if count > 1 {
			delete(f.sources, value)
		}
	}
}

func isNameSeparator(r rune) bool { return r == ' ' || r == '-' || r == '.' }

// IsEmpty reports whether there is no credential to search for.
func (f *CopyFinder) IsEmpty() bool { return len(f.sources) == 0 }

// SourceOf returns the Secret's key or the install-config's field of which a scalar holds a copy, or nil.
func (f *CopyFinder) SourceOf(n *Node) *Node {
	for _, value := range f.index.Find(n.actualText()) {
		if source := f.sources[value]; source != nil {
			return source
		}
	}
	return nil
}

// Hide returns the objects with every credential hidden. An object that holds one is replaced by
// a copy, since the original may be in use elsewhere. Hidden values are still compared in full.
func (f *CopyFinder) Hide(objects []*Object) []*Object {
	if f.IsEmpty() {
		return objects
	}
	hidden := slices.Clone(objects)
	for i, object := range objects {
		if f.showsCredential(object.Root) {
			copied := object.Clone()
			f.hideUnder(copied.Root)
			copied.Identity = Identify(copied.Root)
			hidden[i] = copied
		}
	}
	return hidden
}

// HideIn returns the text without the lines that hold a credential.
func (f *CopyFinder) HideIn(text string) string {
	if f.isWord(text) {
		return secret.Mark
	}
	found := f.find(text)
	if len(found) == 0 {
		return text
	}
	for _, value := range found {
		if !secret.FitsOnOneLine(value) {
			return secret.Mark
		}
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if len(f.find(line)) > 0 {
			lines[i] = secret.Mark
		}
	}
	return strings.Join(lines, "\n")
}

// find returns the credentials that a text holds, other than those that could be ordinary words.
func (f *CopyFinder) find(text string) []string {
	var found []string
	for _, value := range f.index.Find(text) {
		if _, isKnown := f.sources[value]; isKnown {
			found = append(found, value)
		}
	}
	return found
}

// isWord reports whether the whole text is a credential that could also be an ordinary word.
func (f *CopyFinder) isWord(text string) bool {
	_, isKnown := f.sources[text]
	return isKnown && f.index.IsWord(text)
}

// showsCredential reports whether any key or value of a tree would print a credential.
func (f *CopyFinder) showsCredential(n *Node) bool {
	if len(f.find(n.key)) > 0 || f.valueShowsCredential(n) {
		return true
	}
	for _, child := range n.children {
		if f.showsCredential(child) {
			return true
		}
	}
	return false
}

// valueShowsCredential reports whether a scalar would print a credential.
func (f *CopyFinder) valueShowsCredential(n *Node) bool {
	if n.kind == boolKind || n.text == secret.Mark {
		return false
	}
	if n.key == embeddedConfigKey {
		config, _ := n.Embedded(n.text) // text that does not parse is searched below
		if config.IsSet() && f.showsCredential(config) {
			return true
		}
	}
	if len(f.find(n.text)) > 0 {
		return true
	}
	// In any other field, a password such as "default" or "Internal" is far more likely to be that word.
	return f.isWord(n.text) && n.isAnnotationLabelOrTag()
}

func (n *Node) isAnnotationLabelOrTag() bool {
	for parent := n.parent; parent != nil; parent = parent.parent {
		key := strings.ToLower(parent.key)
		if strings.HasSuffix(key, "annotations") || strings.HasSuffix(key, "labels") || strings.HasSuffix(key, "tags") {
			return true
		}
	}
	return false
}

// hideUnder hides the credentials in the keys and values of a tree, in place.
func (f *CopyFinder) hideUnder(n *Node) {
	for _, child := range n.children {
		f.hideUnder(child)
	}
	if len(f.find(n.key)) > 0 {
		n.key = secret.Mark
	}
	if !f.valueShowsCredential(n) {
		return
	}
	// A document inside a string, such as the install-config, must stay readable for the rules.
	var document *Node
	if looksLikeDocument(n.text) {
		document, _ = n.Embedded(n.text)
	}
	if document == nil || !document.IsSet() {
		n.showAs(f.HideIn(n.text))
		return
	}
	f.hideUnder(document)
	n.ensureExtra().embedded = document
	n.showAs(document.YAML())
}
