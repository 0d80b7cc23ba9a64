package additions

import (
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
)

// This file is the part of operator-setting for image registries.

// releaseRegistry has the images of OpenShift and of OKD.
const releaseRegistry = "quay.io"

func checkRegistrySources(c objectcheck.Subject) {
	allowed := c.At("spec.registrySources.allowedRegistries")
	allowsRelease := false
	for _, registry := range allowed.Items() {
		if registry.IsUnknown() || strings.HasPrefix(registry.Text(), releaseRegistry) {
			allowsRelease = true
		}
	}
	// The policy goes by an image's own name, even when a mirror serves it.
	if !allowed.IsEmpty() && !allowsRelease {
		c.WarnField(allowed, "does not have %s, so the nodes cannot pull OpenShift's own images", releaseRegistry)
	}
	isMirrored := slices.ContainsFunc(c.Generation.Objects, isMirrorSet) || !c.Generation.Kind.IsGeneration()
	for _, registry := range c.All("spec.registrySources.blockedRegistries[]") {
		if registry.Text() == releaseRegistry && !isMirrored {
			c.WarnField(registry, "is %q, which has OpenShift's own images, and there is no mirror for them", releaseRegistry)
		}
	}
}

// checkRegistryCAs reports a CA under a file's name, as other ConfigMaps have it. Here each key is the host name of a registry.
func checkRegistryCAs(c objectcheck.Subject) {
	name := c.At("spec.additionalTrustedCA.name")
	bundle := lookup.Named(c.Generation, "", "ConfigMap", "openshift-config", name.Text())
	if bundle == nil {
		return
	}
	entries := bundle.Root.Key("data").Children()
	for _, entry := range entries {
		if extension := path.Ext(entry.Name()); extension != ".crt" && extension != ".pem" {
			return
		}
	}
	if len(entries) > 0 {
		c.WarnField(name, "names a ConfigMap with the key %q, but each key must be a registry's host name, as in registry.example.com..5000", entries[0].Name())
	}
}

func isMirrorSet(object *manifest.Object) bool {
	return object.Kind == "ImageDigestMirrorSet" || object.Kind == "ImageContentSourcePolicy"
}

func checkRegistryStorage(c objectcheck.Subject) {
	storage := c.At("spec.storage")
	state := c.At("spec.managementState")
	hasStorage := slices.ContainsFunc(storage.Children(), (*manifest.Node).IsMap)
	if hasStorage && state.Text() == "Removed" {
		c.WarnField(state, "is Removed, so there is no registry to use the storage; set it to Managed")
	}
	replicas, _ := c.At("spec.replicas").Int()
	if replicas > 1 && storage.Key("emptyDir").IsSet() {
		c.WarnField(c.At("spec.replicas"), "is %d, but emptyDir storage works only with 1", replicas)
	}
	claim := lookup.Named(c.Generation, "", "PersistentVolumeClaim", "openshift-image-registry", storage.Get("pvc.claim").Text())
	if claim == nil || len(claim.Root.Get("spec.accessModes").Items()) != 1 || claim.Root.Get("spec.accessModes[0]").Text() != "ReadWriteOnce" {
		return
	}
	if replicas > 1 || c.At("spec.rolloutStrategy").Text() != "Recreate" {
		c.WarnField(storage.Get("pvc.claim"), "is a ReadWriteOnce claim, which needs replicas: 1 and rolloutStrategy: Recreate")
	}
}
