package input

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// This file unwraps the machines inside the objects by which a hub sends manifests to other clusters.

const policyGroup = "policy.open-cluster-management.io"

// wrappedMachines returns copies of the machine objects inside a SyncSet, a ManifestWork or a policy.
func wrappedMachines(wrapper *manifest.Object, file string) []*manifest.Object {
	var machines []*manifest.Object
	for _, node := range wrappedNodes(wrapper.Root) {
		candidate := manifest.Object{Identity: manifest.Identify(node)}
		if !candidate.InMachineGroup() {
			continue
		}
		machine := manifest.NewObject(node, file)
		machine.SameClusterKey = wrapper.Root.Position().Place()
		if wrapper.Group == policyGroup {
			// A policy lists only the fields that it enforces, and may describe one object several times.
			machine.IsPartial = true
			machine.SameClusterKey = node.Position().Place()
		}
		machine.AppliedTogetherKey = machine.SameClusterKey
		machines = append(machines, machine)
	}
	return machines
}

// wrappedNodes returns the manifests that an object sends to other clusters, if it is of a kind that does.
func wrappedNodes(root *manifest.Node) []*manifest.Node {
	id := manifest.Identify(root)
	switch {
	case id.Group == "hive.openshift.io" && strings.HasSuffix(id.Kind, "SyncSet"):
		return root.All("spec.resources[]")
	case id.Group == "work.open-cluster-management.io" && id.Kind == "ManifestWork":
		return root.All("spec.workload.manifests[]")
	case id.Group == policyGroup && id.Kind == "ConfigurationPolicy":
		return requiredByPolicy(root)
	case id.Group == policyGroup && id.Kind == "Policy":
		var nodes []*manifest.Node
		for _, policy := range root.All("spec.policy-templates[].objectDefinition") {
			nodes = append(nodes, wrappedNodes(policy)...)
		}
		return nodes
	default:
		return nil
	}
}

// requiredByPolicy returns the manifests of a ConfigurationPolicy, without those that it forbids.
func requiredByPolicy(policy *manifest.Node) []*manifest.Node {
	entries := policy.Get("spec.object-templates")
	if raw := policy.Get("spec.object-templates-raw"); raw.IsScalar() {
		entries, _ = raw.Embedded(raw.Text()) // text with Go templates in it is not YAML until the hub has filled it in
	}
	var required []*manifest.Node
	for _, entry := range entries.Items() {
		if !strings.EqualFold(entry.Key("complianceType").Text(), "mustnothave") {
			required = append(required, entry.Key("objectDefinition"))
		}
	}
	return required
}

// isSyncSetPatch reports whether a document is one entry of a Hive SyncSet's patches, kept in a file of its own.
// Its apiVersion and kind name the object to be patched.
func isSyncSetPatch(o *manifest.Object) bool {
	return o.Root.Has("patch") && o.Root.Has("name") && !o.Root.Has("metadata")
}
