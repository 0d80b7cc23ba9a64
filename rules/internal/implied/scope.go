package implied

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A scope is all that the rows may know of one generation.
type scope struct {
	*cluster.Cluster
	generation *cluster.Generation
	// givenConfig is the root of the config that the user gave the installer, or nil. Config is the installer's copy.
	givenConfig *manifest.Node
	// domain is the cluster's name and its base domain.
	domain        string
	objectsByKind map[string][]*manifest.Object
}

// newScope takes a generation that has an install-config.
func newScope(g *cluster.Generation) *scope {
	s := &scope{Cluster: g.Clusters[0], generation: g, objectsByKind: map[string][]*manifest.Object{}}
	s.domain = domainOf(s.Config)
	if s.GivenConfig != nil && domainOf(s.GivenConfig) == s.domain {
		s.givenConfig = s.GivenConfig.Root
	}
	for _, object := range g.Objects {
		s.objectsByKind[object.Kind] = append(s.objectsByKind[object.Kind], object)
	}
	return s
}

func domainOf(config *cluster.InstallConfig) string {
	return config.Root.Get("metadata.name").Text() + "." + strings.TrimSuffix(config.Root.Key("baseDomain").Text(), ".")
}

// setting returns the nodes at a path of the install-config: the user's own, if there are any.
func (s *scope) setting(path string) []*manifest.Node {
	if s.givenConfig != nil {
		if nodes := s.givenConfig.All(path); len(nodes) > 0 {
			return nodes
		}
	}
	return s.Config.Root.All(path)
}
