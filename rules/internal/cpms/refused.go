package cpms

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/applies"
)

// Refused is the rule cpms-refused.
var Refused = lint.Rule{
	ID:       "cpms-refused",
	Severity: lint.Error,
	Summary:  "the API would refuse the ControlPlaneMachineSet, or the operator would ignore it",
	Why:      "The bootstrap keeps trying to create it, or the cluster starts with nothing to replace a master that fails.",
	Fix:      "Change what the message names.",
	Notes: "These are the checks of the set's webhook and of its CRD's expressions; schema-violation and invalid-value have the rest. " +
		"A live set has been accepted, and is not judged. Nor is one that a patch completes.",
	// Its pass says only that none of a few slips is there.
	Auxiliary: true,
	AppliesTo: applies.With(cluster.ControlPlaneMachineSet),
	On:        input.Manifests,
	Check:     onEachSet(checkAdmission),
}

// An admission is one set that is being judged.
type admission struct {
	pass    *lint.Pass
	cluster *cluster.Cluster
	// template is the whole Machine, and spec its provider spec.
	template, spec *manifest.Node
}

var admissionChecks = map[string][]func(admission){
	"":          {checkName, checkLabels, checkDomainList, checkSpread},
	"AWS":       {checkSubnetTypes},
	"Azure":     {checkInternalLoadBalancer},
	"OpenStack": {checkEtcdDevice, checkVolumeZones},
	"VSphere":   {checkTemplatePath},
}

func checkAdmission(p *lint.Pass, c *cluster.Cluster) {
	set := c.CPMS
	if set.Object.IsLive() || set.Object.IsPartial {
		return
	}
	if set.Template.Unreadable != "" {
		p.Skip(set.Template.Unreadable)
		return
	}
	p.Checked()
	a := admission{p, c, set.Object.Root.Get("spec.template.machines_v1beta1_machine_openshift_io"), set.Template.Spec}
	for _, check := range slices.Concat(admissionChecks[""], admissionChecks[c.Platform]) {
		check(a)
	}
}

func (a admission) refuse(at *manifest.Node, format string, args ...any) {
	if at.IsUnknown() {
		a.pass.Skip("a value is a placeholder, or is masked")
		return
	}
	a.pass.Report(lint.Finding{Subject: a.cluster.CPMS.Template.Name, Predicate: fmt.Sprintf(format, args...), Location: lint.AtNode(at)})
}

func checkName(a admission) {
	metadata := a.cluster.CPMS.Object.Root.Key("metadata")
	if name := metadata.Key("name"); name.IsSet() && name.Text() != "cluster" {
		a.refuse(name, "it is called %q, but the operator acts only on a set called cluster", name.Text())
	}
}

func checkLabels(a admission) {
	const prefix = "machine.openshift.io/cluster-api-"
	labels := a.template.Get("metadata.labels")
	selected := a.cluster.CPMS.Object.Root.Get("spec.selector.matchLabels")
	for _, key := range []string{prefix + "cluster", prefix + "machine-role", prefix + "machine-type"} {
		label := labels.Key(key)
		switch {
		case !labels.IsSet() || selected.Key(key).IsSet() && selected.Key(key).Fingerprint() != label.Fingerprint(): // another rule has it
		case !label.IsSet():
			a.refuse(label, "the template needs the label %s", key)
		case key != prefix+"cluster" && label.Text() != "master":
			a.refuse(label, "the template's label %s is %q, but must be master", key, label.Text())
		}
	}
}

// platformsWithDomains each have a list, whose key is their name in lower case.
var platformsWithDomains = []string{"AWS", "Azure", "GCP", "Nutanix", "OpenStack", "VSphere"}

func checkDomainList(a admission) {
	domains := a.template.Key("failureDomains")
	stated := domains.Key("platform")
	// The schema has a platform that is absent, or is none at all.
	if !stated.IsSet() || !slices.Contains(platformsWithDomains, stated.Text()) && stated.Text() != "" {
		return
	}
	for _, name := range platformsWithDomains {
		switch list := domains.Key(strings.ToLower(name)); {
		case name == stated.Text() && !list.IsSet():
			a.refuse(stated, "failureDomains is for %s, but has no list under %s", name, list.Name())
			return
		case name != stated.Text() && list.IsSet():
			a.refuse(stated, "failureDomains has a list under %s, but its platform is %q", list.Name(), stated.Text())
			return
		}
	}
}

// checkSpread leaves a master that would be moved to cpms-rebalance.
func checkSpread(a admission) {
	if plan := planOf(a.cluster); plan.unused != nil && len(plan.moves) == 0 {
		a.refuse(plan.unused.Key.Node, "no master is in the failure domain %s, while another holds two, which is refused on creation", plan.unused.Zone.String())
	}
}

func checkSubnetTypes(a admission) {
	types := []string{"ID", "ARN", "Filters"}
	for _, subnet := range a.template.All("failureDomains.aws[].subnet") {
		stated := subnet.Key("type")
		given := slices.DeleteFunc(slices.Clone(types), func(name string) bool { return !subnet.Key(strings.ToLower(name)).IsSet() })
		if slices.Contains(types, stated.Text()) && !slices.Equal(given, []string{stated.Text()}) {
			a.refuse(stated, "a failure domain's subnet has the type %s, and so needs %s and no other key", stated.Text(), strings.ToLower(stated.Text()))
		}
	}
}

func checkInternalLoadBalancer(a admission) {
	if balancer := a.spec.Key("internalLoadBalancer"); balancer.IsEmpty() {
		a.refuse(balancer, "internalLoadBalancer is required for masters")
	}
}

func checkEtcdDevice(a admission) {
	for _, device := range a.spec.Key("additionalBlockDevices").Items() {
		if size, known := device.Key("sizeGiB").Int(); known && size < 10 && device.Key("name").Text() == "etcd" {
			a.refuse(device.Key("sizeGiB"), "the block device etcd has %d GiB, and needs at least 10", size)
		}
	}
}

func checkVolumeZones(a admission) {
	for _, domain := range a.template.Get("failureDomains.openstack").Items() {
		if volume := domain.Key("rootVolume"); domain.Key("availabilityZone").IsSet() && volume.IsSet() && !volume.Key("availabilityZone").IsSet() {
			a.refuse(volume, "the failure domain %s has a root volume, which then needs a zone of its own", domain.Key("availabilityZone").Text())
		}
	}
}

func checkTemplatePath(a admission) {
	image := a.spec.Key("template")
	if strings.Contains(image.Text(), "/") && !regexp.MustCompile(`^/.*/vm/`).MatchString(image.Text()) {
		a.refuse(image, "the VM template %q must be a bare name, or a whole path such as /DATACENTER/vm/NAME", image.Text())
	}
}
