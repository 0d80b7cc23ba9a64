package snapshot

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/secret"
)

const (
	randomMark      = "<random>"
	certificateMark = "<certificate>"
)

func (g *Generation) newMasker() *diff.Masker {
	masks := g.textMasks()
	masker := &diff.Masker{Nodes: map[*manifest.Node]string{}, Follows: map[*manifest.Node]string{}}
	masker.Text = func(text string) string {
		for _, mask := range masks {
			if mask.Text != "" && len(text) >= len(mask.Text) {
				text = strings.ReplaceAll(text, mask.Text, mask.With)
			}
		}
		return text
	}
	for _, object := range g.Objects {
		maskKeysAndCertificates(masker, object)
	}
	g.maskRandomFields(masker)
	return masker
}

// textMasks ends with the infraID, since the others hold it.
func (g *Generation) textMasks() []platform.Mask {
	var masks []platform.Mask
	for _, object := range g.Objects {
		if object.Is("config.openshift.io", "ClusterVersion") {
			masks = append(masks, platform.Mask{Text: object.Root.Get("spec.clusterID").Text(), With: "<clusterID>"})
		}
	}
	infraID, table := g.Cluster.InfraID, g.Cluster.Table
	if infraID != "" && table.DerivedNames != nil {
		masks = append(masks, table.DerivedNames(infraID)...)
	}
	for _, set := range g.Machines {
		if table.NumbersSetsAtRandom && set.IsInstallersSet && set.Zone.IsSet() {
			masks = append(masks, platform.Mask{Text: set.Object.Name, With: platform.InfraIDMark + "-" + set.Pool + "-" + set.Zone.String()})
		}
	}
	return append(masks, platform.Mask{Text: infraID, With: platform.InfraIDMark})
}

func maskKeysAndCertificates(masker *diff.Masker, object *manifest.Object) {
	switch {
	case object.Is("", "Secret"):
		// Most are made anew in every run, and the rest belong to whoever ran the installer.
		for _, holder := range []string{"data", "stringData"} {
			for _, value := range object.Root.Key(holder).Children() {
				masker.Nodes[value] = secret.Mark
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

func (g *Generation) maskRandomFields(masker *diff.Masker) {
	for _, field := range g.Cluster.Table.Random {
		if field.Kind == manifest.KindInstallConfig {
			masker.Nodes[g.Cluster.Config.Get(field.Path)] = randomMark
		}
		for _, object := range g.Objects {
			if object.Kind == field.Kind && object.Name == field.Name {
				masker.Nodes[object.Root.Get(field.Path)] = randomMark
			}
		}
	}
}
