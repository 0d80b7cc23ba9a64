// Package ack holds the rules on the EC2 resources of AWS Controllers for Kubernetes.
package ack

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const group = "ec2.services.k8s.aws"

const olmGroup = "operators.coreos.com"

var ec2Resources = manifest.Filter{Group: group, Kind: manifest.Any}

func runsController(o *manifest.Object) bool { return len(controllersIn([]*manifest.Object{o})) > 0 }

func subscribesToController(o *manifest.Object) bool {
	return len(subscriptionConfigs([]*manifest.Object{o})) > 0
}

// mayHoldSettings has to guess, since the controller that names the object may come later in the input.
func mayHoldSettings(o *manifest.Object) bool {
	if slices.Contains(strings.Split(o.Namespace+"-"+o.Name, "-"), "ack") {
		return true
	}
	return slices.ContainsFunc(slices.Concat(o.Root.Key("data").Children(), o.Root.Key("stringData").Children()), func(value *manifest.Node) bool {
		return strings.Contains(strings.ToUpper(value.Name()), "TAG")
	})
}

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
		isTrue := func(key string) bool {
			return strings.EqualFold(annotation(key).Text(), "true") || annotation(key).IsUnknown()
		}
		if !isTrue("adopted") && !isTrue("read-only") && annotation("adoption-policy").Text() != "adopt" {
			resources = append(resources, object)
		}
	}
	return resources
}
