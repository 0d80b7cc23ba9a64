// Package ack holds the rules on the EC2 resources of AWS Controllers for Kubernetes.
package ack

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const group = "ec2.services.k8s.aws"

var ec2Resources = manifest.Filter{Group: group, Kind: manifest.Any}

// resourcesToCreate lists the EC2 resources, without those that are adopted or only watched.
func resourcesToCreate(g *cluster.Generation) []*manifest.Object {
	var resources []*manifest.Object
	for _, object := range g.Objects {
		if object.Group == group && !mayExistAlready(object) {
			resources = append(resources, object)
		}
	}
	return resources
}

func mayExistAlready(resource *manifest.Object) bool {
	annotations := resource.Root.Get("metadata.annotations")
	for _, key := range []string{"services.k8s.aws/adopted", "services.k8s.aws/read-only"} {
		flag := annotations.Key(key)
		if flag.IsUnknown() || strings.EqualFold(flag.Text(), "true") {
			return true
		}
	}
	return annotations.Key("services.k8s.aws/adoption-policy").Text() == "adopt"
}
