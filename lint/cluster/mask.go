package cluster

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/internal/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const (
	infraIDMark     = "<infraID>"
	randomMark      = "<random>"
	certificateMark = "<certificate>"
)

// A randomField is a value that the installer makes anew in every run.
type randomField struct {
	kind, name string
	path       string // for an install-config, under its platform
}

func (g *Generation) newMasker() *diff.Masker {
	c := g.Clusters[0]
	masker := &diff.Masker{Nodes: map[*manifest.Node]string{}, Topics: map[*manifest.Node]string{}}
	var spellings [][2]string
	for _, object := range g.Objects {
		switch {
		case object.Is(groupConfig, "ClusterVersion"):
			spellings = append(spellings, [2]string{object.Root.Get("spec.clusterID").Text(), "<clusterID>"})
		case object.Is("", "Secret"):
			// Not even whether a value is empty is compared.
			for _, holder := range []string{"data", "stringData"} {
				for _, value := range object.Root.Key(holder).Children() {
					masker.Nodes[value] = "<redacted>"
				}
			}
		case object.Is("", "ConfigMap") && object.Name != "cluster-config-v1":
			// A bundle of the user's own is still compared, in the install-config.
			for _, value := range object.Root.Key("data").Children() {
				if strings.HasPrefix(strings.TrimSpace(value.Text()), "-----BEGIN CERTIFICATE-----") {
					masker.Nodes[value] = certificateMark
				}
			}
		}
		for _, annotation := range object.Root.Get("metadata.annotations").Children() {
			if strings.HasPrefix(annotation.Name(), "auth.openshift.io/certificate-not-") {
				masker.Nodes[annotation] = randomMark
			}
		}
	}
	g.maskRandomFields(masker)
	if c.InfraID != "" && c.platform.derivedNames != nil {
		spellings = append(spellings, c.platform.derivedNames(c.InfraID)...)
	}
	for _, set := range c.Workers {
		if c.platform.numbersSetsAtRandom && set.Replicas != nil && set.Zone.IsSet() && c.isInstallersSet(set) {
			spellings = append(spellings, [2]string{set.Object.Name, infraIDMark + "-" + set.Pool + "-" + set.Zone.Text})
		}
	}
	spellings = append(spellings, [2]string{c.InfraID, infraIDMark})
	masker.Text = func(text string) string {
		for _, spelling := range spellings {
			if spelling[0] != "" && len(text) >= len(spelling[0]) {
				text = strings.ReplaceAll(text, spelling[0], spelling[1])
			}
		}
		return text
	}
	return masker
}

func (g *Generation) maskRandomFields(masker *diff.Masker) {
	c := g.Clusters[0]
	for _, field := range c.platform.random {
		if field.kind == manifest.KindInstallConfig && c.Config != nil {
			masker.Nodes[c.Config.Platform().Get(field.path)] = randomMark
		}
		for _, object := range g.Objects {
			if object.Kind == field.kind && object.Name == field.name {
				masker.Nodes[object.Root.Get(field.path)] = randomMark
			}
		}
	}
}
