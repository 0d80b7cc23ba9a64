package cluster

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An Exposure is a place outside any Secret that holds a credential.
type Exposure struct {
	Node *manifest.Node
	// Source is where the same credential rightly stands. It is nil for a field that the installer should have blanked.
	Source *manifest.Node
}

// Exposures lists the credentials in the embedded install-config, and then the copies of those
// that the Secrets or the given install-config hold. It reports false if there was nothing to search.
func (g *Generation) Exposures() (found []Exposure, searched bool) {
	search := copySearch{reported: map[*manifest.Node]bool{}, configs: map[*manifest.Node]*manifest.Node{}}
	for _, config := range g.Configs {
		if config.holder.Kind == manifest.KindInstallConfig {
			continue
		}
		searched = true
		search.configs[config.holder.Root.Get("data.install-config")] = config.Root
		for _, field := range credentialFields(config.Root) {
			search.found = append(search.found, Exposure{Node: field})
			search.reported[field] = true
		}
	}
	if g.Loose {
		return search.found, searched
	}

	var secrets, others []*manifest.Object
	for _, object := range g.Objects {
		if object.Is("", "Secret") {
			secrets = append(secrets, object)
		} else {
			others = append(others, object)
		}
	}
	if given := g.Clusters[0].GivenConfig; given != nil {
		secrets = append(secrets, given.holder)
	}
	search.finder = manifest.NewCopyFinder(manifest.CredentialsIn(secrets), g.Objects)
	if search.finder.IsEmpty() {
		return search.found, searched
	}
	for _, object := range others {
		search.visit(object.Root)
	}
	return search.found, true
}

// userMaps are the install-config's maps whose keys the user chooses, so that a key's name says nothing about its value.
var userMaps = []string{"usertags", "clusterosimageproperties", "labels", "annotations"}

// credentialFields finds the fields that the installer should have blanked. It goes by name, since
// the installer's own list of paths is what keeps falling behind.
func credentialFields(node *manifest.Node) (fields []*manifest.Node) {
	for _, child := range node.Children() {
		name := strings.ToLower(child.Name())
		switch {
		case slices.Contains(userMaps, name):
			continue
		case !slices.Contains([]string{"password", "username", "user", "pullsecret"}, name):
			fields = append(fields, credentialFields(child)...)
		case !child.IsEmpty() && !child.IsMasked():
			fields = append(fields, child)
		}
	}
	return fields
}

// A copySearch looks for copies of credentials in one generation.
type copySearch struct {
	finder *manifest.CopyFinder
	// configs maps the text of each embedded install-config to its parsed form.
	configs  map[*manifest.Node]*manifest.Node
	reported map[*manifest.Node]bool
	found    []Exposure
}

func (s *copySearch) visit(node *manifest.Node) {
	for _, child := range node.Children() {
		s.visit(child)
	}
	// A proxy's address holds its credentials by design.
	if s.reported[node] || strings.HasSuffix(node.Name(), "Proxy") {
		return
	}
	source := s.finder.SourceOf(node)
	if source == nil {
		return
	}
	if config := s.configs[node]; config != nil {
		s.visit(config)
		return
	}
	s.found = append(s.found, Exposure{node, source})
}
