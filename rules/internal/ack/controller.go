package ack

import (
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

const (
	olmGroup       = "operators.coreos.com"
	controllerName = "ack-ec2-controller"
)

// A controller is the EC2 controller's container.
type controller struct {
	// objects are all those of the input, among which are the controller's ConfigMaps and Secrets.
	objects   []*manifest.Object
	container *manifest.Node
	namespace string // empty where it is not known
	// overrides are an OLM Subscription's additions to the container.
	overrides []*manifest.Node
}

// controllersIn finds the EC2 controllers of Deployments and of OLM's ClusterServiceVersions.
func controllersIn(objects []*manifest.Object) []controller {
	var found []controller
	for _, object := range objects {
		for _, container := range controllerContainers(object) {
			c := controller{objects: objects, container: container}
			if object.Group == olmGroup {
				c.overrides = subscriptionConfigs(objects)
			} else {
				c.namespace = object.Namespace
			}
			found = append(found, c)
		}
	}
	return found
}

func runsController(object *manifest.Object) bool { return len(controllerContainers(object)) > 0 }

// controllerContainers returns those of an object's containers that run the EC2 controller.
func controllerContainers(object *manifest.Object) []*manifest.Node {
	if object.Is("apps", "Deployment") {
		return controllersOfDeployment(object.Name, object.Root.Key("spec"))
	}
	if !object.Is(olmGroup, "ClusterServiceVersion") {
		return nil
	}
	var containers []*manifest.Node
	for _, deployment := range object.Root.All("spec.install.spec.deployments[]") {
		containers = append(containers, controllersOfDeployment(deployment.Key("name").Text(), deployment.Key("spec"))...)
	}
	return containers
}

// controllersOfDeployment knows the controller by its image, or else by the Deployment's name, since
// upstream's own manifest has a placeholder image.
func controllersOfDeployment(name string, spec *manifest.Node) []*manifest.Node {
	var containers []*manifest.Node
	for i, container := range spec.Get("template.spec.containers").Items() {
		image := imageName(container.Key("image").Text())
		if image == "ec2-controller" || image == controllerName {
			containers = append(containers, container)
			continue
		}
		isOtherController := strings.HasSuffix(image, "-controller") // other ACK controllers take the same flag
		isMain := i == 0 || container.Key("name").Text() == "controller"
		if strings.Contains(name, controllerName) && isMain && !isOtherController {
			containers = append(containers, container)
		}
	}
	return containers
}

// imageName returns an image's name without its registry, path, tag or digest.
func imageName(reference string) string {
	name, _, _ := strings.Cut(path.Base(reference), "@")
	name, _, _ = strings.Cut(name, ":")
	return name
}

func subscribesToController(object *manifest.Object) bool {
	return object.Is(olmGroup, "Subscription") && object.Root.Get("spec.name").Text() == controllerName
}

func subscriptionConfigs(objects []*manifest.Object) []*manifest.Node {
	var configs []*manifest.Node
	for _, object := range objects {
		if subscribesToController(object) {
			configs = append(configs, object.Root.Get("spec.config"))
		}
	}
	return configs
}

// mayHoldSettings reports whether a ConfigMap or a Secret looks like the controller's.
// It has to guess, since the controller that names the object may come later in the input.
func mayHoldSettings(object *manifest.Object) bool {
	words := strings.Split(object.Namespace+"-"+object.Name, "-")
	if slices.Contains(words, "ack") {
		return true
	}
	for _, section := range []string{"data", "stringData"} {
		for _, value := range object.Root.Key(section).Children() {
			if strings.Contains(strings.ToUpper(value.Name()), "TAG") {
				return true
			}
		}
	}
	return false
}
