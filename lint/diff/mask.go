package diff

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/secret"
)

const (
	randomMark      = "<random>"
	certificateMark = "<certificate>"
)

// newMasker returns a masker for all that is random by design in a generation.
func newMasker(g *cluster.Generation) *masker {
	m := &masker{isRound: g.Kind.IsRound(),
		masks: textMasks(g), replacements: map[*manifest.Node]string{}, derivedFrom: map[*manifest.Node]string{}}
	for _, object := range g.Objects {
		m.maskKeysAndCertificates(object)
	}
	m.maskRandomFields(g)
	m.omitBootstrapOverrides(g)
	return m
}

// textMasks ends with the infraID, since the other texts hold it.
func textMasks(g *cluster.Generation) []platform.Mask {
	var masks []platform.Mask
	for _, object := range g.Objects {
		if object.Is("config.openshift.io", "ClusterVersion") {
			masks = append(masks, platform.Mask{Text: object.Root.Get("spec.clusterID").Text(), With: "<clusterID>"})
		}
	}
	c := g.Clusters[0]
	if c.InfraID != "" && c.Table.DerivedNames != nil {
		masks = append(masks, c.Table.DerivedNames(c.InfraID)...)
	}
	for _, set := range c.Workers {
		if c.Table.NumbersSetsAtRandom && set.HasInstallersSetName() && set.Zone.IsSet() {
			nameByZone := platform.InfraIDMark + "-" + set.Pool + "-" + set.Zone.String()
			masks = append(masks, platform.Mask{Text: set.Object.Name, With: nameByZone})
		}
	}
	return append(masks, platform.Mask{Text: c.InfraID, With: platform.InfraIDMark})
}

func (m *masker) maskKeysAndCertificates(object *manifest.Object) {
	switch {
	case object.Is("", "Secret"):
		// Most are made anew in every run, and the rest belong to whoever ran the installer.
		for _, key := range []string{"data", "stringData"} {
			for _, value := range object.Root.Key(key).Children() {
				if !value.IsEmpty() {
					m.replacements[value] = secret.Mark
				}
			}
		}
	case object.Is("", "ConfigMap") && object.Name != "cluster-config-v1":
		// A bundle of the user's own is still compared, in the install-config.
		for _, value := range object.Root.Key("data").Children() {
			if strings.HasPrefix(strings.TrimSpace(value.Text()), "-----BEGIN CERTIFICATE-----") {
				m.replacements[value] = certificateMark
			}
		}
	}
	for _, annotation := range object.Root.Get("metadata.annotations").Children() {
		if strings.HasPrefix(annotation.Name(), "auth.openshift.io/certificate-not-") {
			m.replacements[annotation] = randomMark
		}
	}
}

// maskRandomFields masks the fields that the platform's table lists as random.
func (m *masker) maskRandomFields(g *cluster.Generation) {
	c := g.Clusters[0]
	for _, field := range c.Table.Random {
		if field.Kind == manifest.KindInstallConfig {
			m.replacements[c.Environment.Config.Get(field.Path)] = randomMark
		}
		for _, object := range g.Objects {
			if object.Kind == field.Kind && object.Name == field.Name {
				m.replacements[object.Root.Get(field.Path)] = randomMark
			}
		}
	}
}

// omitBootstrapOverrides leaves out the overrides that "create ignition-configs" adds to the ClusterVersion, one for each
// of the other manifests, so that a generation is the same before and after that command. See pkg/asset/ignition/bootstrap/cvoignore.go.
func (m *masker) omitBootstrapOverrides(g *cluster.Generation) {
	var overrides *manifest.Node
	for _, object := range g.Objects {
		if object.Is("config.openshift.io", "ClusterVersion") {
			overrides = object.Root.Get("spec.overrides")
		}
	}
	if overrides == nil || len(overrides.Items()) == 0 {
		return
	}
	isManifest := map[manifest.Identity]bool{}
	for _, object := range g.Objects {
		isManifest[object.Identity] = true
	}
	m.omitted = map[*manifest.Node]bool{overrides: true}
	for _, item := range overrides.Items() {
		target := manifest.Identity{
			Group:     item.Key("group").Text(),
			Kind:      item.Key("kind").Text(),
			Namespace: item.Key("namespace").Text(),
			Name:      item.Key("name").Text(),
		}
		if isManifest[target] {
			m.omitted[item] = true
		} else {
			m.omitted[overrides] = false
		}
	}
}
