// Package credentials holds the rules on where credentials are, and are not.
package credentials

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Exposed is the rule credential-exposed.
var Exposed = lint.Rule{
	ID:       "credential-exposed",
	Severity: lint.Error,
	Summary:  "a credential appears outside a Secret",
	Why:      "Anyone who can read the object can read the credential, and it is included in every must-gather.",
	Fix:      "Remove the value. If the directory has been shared, rotate the credential.",
	FixInRound: "The installer leaked a credential, which is an installer bug. For the embedded install-config, see " +
		"redactedInstallConfig in pkg/asset/manifests/operators.go.",
	Notes: "In the install-config that is embedded in a ConfigMap, every password, username, user and pullSecret field must be " +
		"empty. The rule also searches other objects for the passwords in Secrets and in the install-config given to repeat, as " +
		"plain text or base64. Such a copy is a warning, or an error in output that manifestlint has just generated. Proxy URLs, " +
		"and passwords that could be ordinary words, are not reported.",
	Auxiliary: true,
	On:        input.Manifests,
	// Such a Secret, if it is named beside an install directory, joins that generation, and so must be kept.
	Reads:    []manifest.Filter{{Group: "", Kind: "Secret", Where: isInMachineAPINamespace}},
	ScansAll: true,
	Check:    checkExposed,
}

func checkExposed(p *lint.Pass, g *cluster.Generation) {
	search := copySearch{pass: p, generation: g, reported: map[*manifest.Node]bool{}, configs: map[*manifest.Node]*manifest.Node{}}
	for _, config := range g.Configs {
		if !config.IsEmbedded() {
			continue
		}
		p.Checked()
		search.configs[config.Root.Parent()] = config.Root
		for _, field := range credentialFields(config.Root) {
			finding := findingAt(g, field)
			pathInConfig := field.Path()[len(config.Root.Path()):]
			finding.Predicate = "the embedded install-config has a credential in " + pathInConfig.Relative() + ", which must be empty"
			p.Report(finding)
			search.reported[field] = true
		}
	}
	// Standalone files may come from unrelated clusters, and only some of their Secrets are kept.
	if g.Extent > cluster.StandaloneFiles {
		search.run()
	}
}

// findingAt returns a finding that has a location, and no value.
func findingAt(g *cluster.Generation, node *manifest.Node) lint.Finding {
	location := lint.At(manifest.Value{Node: node})
	return lint.Finding{Subject: g.Subject(&manifest.Object{Identity: location.Object}), Location: location}
}

var (
	credentialKeys = []string{"password", "username", "user", "pullsecret"}
	// userMaps are the install-config's maps whose keys the user chooses, so that a key's name says nothing about its value.
	userMaps = []string{"usertags", "clusterosimageproperties", "labels", "annotations"}
)

// credentialFields finds the fields that the installer should have blanked. It goes by name, since
// the installer's own list of paths is what keeps falling behind.
func credentialFields(node *manifest.Node) []*manifest.Node {
	var fields []*manifest.Node
	for _, child := range node.Children() {
		name := strings.ToLower(child.Name())
		switch {
		case slices.Contains(userMaps, name):
			continue
		case !slices.Contains(credentialKeys, name):
			fields = append(fields, credentialFields(child)...)
		case !child.IsEmpty() && !child.IsMasked():
			fields = append(fields, child)
		}
	}
	return fields
}

// A copySearch looks for copies of the credentials that a generation's Secrets, or the config that it was made from, hold.
type copySearch struct {
	pass       *lint.Pass
	generation *cluster.Generation
	finder     *manifest.CopyFinder
	// configs maps the text of each embedded install-config to its parsed form.
	configs  map[*manifest.Node]*manifest.Node
	reported map[*manifest.Node]bool
}

func (s *copySearch) run() {
	g := s.generation
	var sources, others []*manifest.Object
	for _, object := range g.Objects {
		if object.Is("", "Secret") {
			sources = append(sources, object)
		} else {
			others = append(others, object)
		}
	}
	if given := g.Clusters[0].GivenConfig; given != nil {
		sources = append(sources, given.Holder)
	}
	s.finder = manifest.NewCopyFinder(manifest.CredentialsIn(sources), g.Objects)
	if s.finder.IsEmpty() {
		return
	}
	s.pass.Checked()
	for _, object := range others {
		s.visit(object.Root)
	}
}

// visit reports each copy of a credential at or below a node.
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
	finding := findingAt(s.generation, node)
	finding.Predicate = node.Path().Relative() + " contains a copy of a credential"
	finding.Related = []lint.Related{{Location: lint.At(manifest.Value{Node: source}), Message: "the original credential"}}
	// Outside a round, someone may have put the copy there on purpose.
	if !s.generation.Kind.IsRound() {
		finding.Severity = lint.Warning
	}
	s.pass.Report(finding)
}

func isInMachineAPINamespace(object *manifest.Object) bool {
	return object.Namespace == "openshift-machine-api"
}
