// Package ack holds the rules on the EC2 resources of AWS Controllers for Kubernetes.
package ack

import (
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const group = "ec2.services.k8s.aws"

// resourcesToCreate leaves out the resources that are adopted or only watched.
func resourcesToCreate(g *cluster.Generation) []*manifest.Object {
	var resources []*manifest.Object
	for _, object := range g.Objects {
		if object.Group != group {
			continue
		}
		annotation := func(key string) *manifest.Node {
			return object.Root.Get("metadata.annotations").Key("services.k8s.aws/" + key)
		}
		adopted := annotation("adopted").IsSet() && annotation("adopted").Text() != "false"
		if !adopted && annotation("adoption-policy").Text() != "adopt" && annotation("read-only").Text() != "true" {
			resources = append(resources, object)
		}
	}
	return resources
}
