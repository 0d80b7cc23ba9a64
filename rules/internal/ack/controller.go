package ack

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

type verdict int

const (
	hasDefaults verdict = iota
	unresolved
	noDefaults
)

// defaults says whether one controller adds a tag of its own to every resource.
type defaults struct {
	verdict verdict
	// reason never quotes a value, which may have come from a Secret.
	reason string
	at     *manifest.Node
}

// A controller is the EC2 controller's container.
type controller struct {
	objects   []*manifest.Object
	container *manifest.Node
	namespace string // empty where it is not known
	// overrides are an OLM Subscription's additions to the container.
	overrides []*manifest.Node
}

func controllersIn(objects []*manifest.Object) []controller {
	var found []controller
	add := func(name, namespace string, spec *manifest.Node, overrides []*manifest.Node) {
		for i, container := range spec.Get("template.spec.containers").Items() {
			repository, _, _ := strings.Cut(strings.ReplaceAll(path.Base(container.Key("image").Text()), "@", ":"), ":")
			// Upstream's own manifest has a placeholder image. Other ACK controllers take the same flag.
			byName := strings.Contains(name, "ack-ec2-controller") && !strings.HasSuffix(repository, "-controller") &&
				(i == 0 || container.Key("name").Text() == "controller")
			if repository == "ec2-controller" || repository == "ack-ec2-controller" || byName {
				found = append(found, controller{objects, container, namespace, overrides})
			}
		}
	}
	for _, object := range objects {
		switch {
		case object.Is("apps", "Deployment"):
			add(object.Name, object.Namespace, object.Root.Key("spec"), nil)
		case object.Is("operators.coreos.com", "ClusterServiceVersion"):
			for _, deployment := range object.Root.All("spec.install.spec.deployments[]") {
				add(deployment.Key("name").Text(), "", deployment.Key("spec"), subscriptionConfigs(objects))
			}
		}
	}
	return found
}

func subscriptionConfigs(objects []*manifest.Object) (configs []*manifest.Node) {
	for _, object := range objects {
		if object.Is("operators.coreos.com", "Subscription") && object.Root.Get("spec.name").Text() == "ack-ec2-controller" {
			configs = append(configs, object.Root.Get("spec.config"))
		}
	}
	return configs
}

func (c controller) defaults() defaults {
	const flag = "--resource-tags"
	result := defaults{verdict: hasDefaults} // with no flag, the built-in tags apply
	words, given := slices.Concat(c.container.All("command[]"), c.container.All("args[]")), false
	for i, word := range words {
		text, joined := strings.CutPrefix(word.Text(), flag+"=")
		if !joined && (text != flag || i+1 == len(words)) {
			continue
		}
		if !joined {
			word, text = words[i+1], words[i+1].Text()
		}
		// The values of a repeated flag add up.
		if own := c.judge(text, word); !given || own.verdict < result.verdict {
			result, given = own, true
		}
	}
	return result
}

func (c controller) judge(argument string, at *manifest.Node) defaults {
	result := defaults{noDefaults, "its --resource-tags holds no key=value pair", at}
	var tags strings.Builder
	for argument != "" {
		literal, rest, _ := strings.Cut(argument, "$(")
		tags.WriteString(literal)
		name, rest, isVariable := strings.Cut(rest, ")")
		argument = rest
		if !isVariable {
			break
		}
		switch v := c.variable(name); {
		case v.missing != "":
			result = defaults{unresolved, v.missing + " is not in the input", at}
		case v.at == nil: // Kubernetes leaves it as it is written
			result.reason = name + " is not defined"
			tags.WriteString("$(" + name + ")")
		default:
			tags.WriteString(v.value)
			if result.verdict == noDefaults {
				result.reason, result.at = name+" holds no key=value pair", v.at
			}
		}
	}
	for item := range strings.SplitSeq(tags.String(), ",") {
		key, value, _ := strings.Cut(item, "=")
		switch value = strings.TrimSpace(value); {
		case value == "%MANAGED_BY%" || value == "%KRO_VERSION%":
			result.verdict, result.reason = unresolved, fmt.Sprintf("%s may expand to nothing", value)
		case strings.TrimSpace(key) != "" && value != "" && strings.Count(item, "=") == 1:
			return defaults{verdict: hasDefaults}
		case strings.Contains(item, "${") || strings.Contains(item, "{{") || strings.Contains(item, "<"):
			result.verdict, result.reason = unresolved, "its default tags are a placeholder"
		}
	}
	return result
}
