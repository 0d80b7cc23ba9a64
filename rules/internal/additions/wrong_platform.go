package additions

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/lookup"
	"github.com/manifestlint/manifestlint/rules/internal/objectcheck"
)

// WrongPlatform is the rule wrong-platform.
var WrongPlatform = lint.Rule{
	ID:         "wrong-platform",
	Severity:   lint.Warning,
	Summary:    "a load balancer or storage setting is for another platform than the cluster's",
	Why:        "The operator ignores the setting, or waits for a cloud service that the cluster does not have.",
	Fix:        "Use the example for your own platform from the documentation.",
	FixInRound: "The installer generated another platform's setting, which is an installer bug. See pkg/asset/manifests.",
	Auxiliary:  true,
	On:         input.GenerationsAndConfigs,
	Reads:      platformChecks.Reads(manifest.Filter{Group: "metallb.io", Kind: manifest.Any}, manifest.Filter{Group: "operators.coreos.com", Kind: "Subscription"}),
	Check:      platformChecks.Run,
}

var platformChecks = objectcheck.Parts{
	objectcheck.OnKind(operatorGroup, "IngressController", checkPublishing),
	objectcheck.OnKind(operatorGroup, "ClusterCSIDriver", platformAt("metadata.name", "spec.driverConfig.driverType")),
	objectcheck.OnKind(configGroup, "Ingress", platformAt("spec.loadBalancer.platform.type")),
	objectcheck.OnKind(storageGroup, "StorageClass", platformAt("provisioner")),
}

// platformsOfValue says on which platforms each type of parameters, and each CSI driver, works.
var platformsOfValue = map[string]string{
	"AWS": "AWS", "ebs.csi.aws.com": "AWS", "efs.csi.aws.com": "AWS",
	"Azure": "Azure", "disk.csi.azure.com": "Azure", "file.csi.azure.com": "Azure",
	"GCP": "GCP", "pd.csi.storage.gke.io": "GCP", "filestore.csi.storage.gke.io": "GCP",
	"IBM": "IBMCloud PowerVS", "IBMCloud": "IBMCloud", "vpc.block.csi.ibm.io": "IBMCloud",
	"OpenStack": "OpenStack", "cinder.csi.openstack.org": "OpenStack", "manila.csi.openstack.org": "OpenStack",
	"VSphere": "VSphere", "vSphere": "VSphere", "csi.vsphere.vmware.com": "VSphere",
}

// platformAt returns a check of the fields whose values name a platform.
func platformAt(paths ...string) func(objectcheck.Subject) {
	return func(c objectcheck.Subject) {
		for _, path := range paths {
			checkPlatformOf(c, c.At(path))
		}
	}
}

func checkPlatformOf(c objectcheck.Subject, field *manifest.Node) {
	own := lookup.Platform(c.Generation)
	platforms := strings.Fields(platformsOfValue[field.Text()])
	// A cluster with no platform of its own can run anywhere, with drivers that its owner adds.
	isIntegrated := own != "" && own != "None" && own != "External" && own != "BareMetal"
	if len(platforms) > 0 && !slices.Contains(platforms, own) && (isIntegrated || own != "" && c.Object.Kind != "StorageClass") {
		c.WarnField(field, "is %q, but the cluster's platform is %s", field.Text(), own)
	}
}

func checkPublishing(c objectcheck.Subject) {
	strategy := c.At("spec.endpointPublishingStrategy")
	parameters := strategy.Get("loadBalancer.providerParameters")
	checkPlatformOf(c, parameters.Key("type"))
	for _, section := range parameters.Children() {
		if section.IsMap() && parameters.Key("type").IsScalar() && !strings.EqualFold(section.Name(), parameters.Key("type").Text()) {
			c.WarnField(section, "is ignored, since the type next to it is %s", objectcheck.Quote(parameters.Key("type")))
		}
	}
	own := lookup.Platform(c.Generation)
	hasNoLoadBalancers := slices.Contains([]string{"BareMetal", "None", "Nutanix", "VSphere"}, own)
	if hasNoLoadBalancers && strategy.Key("type").Text() == "LoadBalancerService" && !addsMetalLB(c.Generation) {
		c.WarnField(strategy.Key("type"), "is LoadBalancerService, but nothing provides load balancers on the platform %s", own)
	}
}

func addsMetalLB(g *cluster.Generation) bool {
	for _, object := range g.Objects {
		if object.Group == "metallb.io" || object.Kind == "Subscription" && strings.Contains(object.Root.Get("spec.name").Text(), "metallb") {
			return true
		}
	}
	return false
}
