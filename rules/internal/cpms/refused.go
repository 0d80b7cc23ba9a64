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
	Summary:  "the API server would reject the ControlPlaneMachineSet, or the operator would ignore it",
	Why:      "Either bootstrapping keeps retrying to create it, or the cluster starts with nothing to replace a failed master.",
	Fix:      "Correct the field in the ControlPlaneMachineSet, as the message describes.",
	FixInRound: "If the value comes from the install-config, change it there; the installer should have rejected it. Otherwise " +
		"this is an installer bug in pkg/asset/machines/<platform>/machines.go.",
	Notes: "The rule repeats the checks of the ControlPlaneMachineSet's admission webhook and of its CRD's validation " +
		"expressions. schema-violation and invalid-value check the rest of the schema. An object from a running cluster is not " +
		"checked, because it was already accepted. Neither is a partial object that a patch completes.",
	// Its pass says only that none of a few mistakes is there.
	Auxiliary: true,
	AppliesTo: applies.With(cluster.ControlPlaneMachineSet),
	On:        input.Manifests,
	Check:     checkRefused,
}

func checkRefused(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		if c.CPMS != nil {
			checkAdmission(p, c)
		}
	}
}

// An admission is one set that is being validated.
type admission struct {
	pass    *lint.Pass
	cluster *cluster.Cluster
	// template is the whole Machine, and spec its provider spec.
	template, spec *manifest.Node
}

func checkAdmission(p *lint.Pass, c *cluster.Cluster) {
	set := c.CPMS
	if set.Object.IsLive() || set.Object.IsPartial {
		return
	}
	if !set.Template.IsReadable() {
		p.Skip(set.Template.Unreadable)
		return
	}
	p.Checked()
	a := admission{
		pass:     p,
		cluster:  c,
		template: set.Object.Root.Get("spec.template.machines_v1beta1_machine_openshift_io"),
		spec:     set.Template.Spec,
	}
	a.checkName()
	a.checkLabels()
	a.checkDomainList()
	a.checkSpread()
	a.checkKind()
	switch c.Platform {
	case "AWS":
		a.checkSubnetTypes()
	case "Azure":
		a.checkInternalLoadBalancer()
	case "OpenStack":
		a.checkEtcdDevice()
		a.checkVolumeZones()
	case "VSphere":
		a.checkTemplatePath()
		a.checkWorkspace()
	}
}

// reject reports a value that the API would reject, unless it is a placeholder.
func (a admission) reject(at *manifest.Node, format string, args ...any) {
	if at.IsUnknown() {
		a.pass.Skip("a value is a placeholder or is masked")
		return
	}
	a.pass.Report(lint.Finding{
		Subject:  a.cluster.CPMS.Template.Name,
		Message:  "ControlPlaneMachineSet: " + fmt.Sprintf(format, args...),
		Location: lint.AtNode(at),
	})
}

func (a admission) checkName() {
	name := a.cluster.CPMS.Object.Root.Get("metadata.name")
	if name.IsSet() && name.Text() != "cluster" {
		a.reject(name, `metadata.name is %q, but must be "cluster"`, name.Text())
	}
}

func (a admission) checkLabels() {
	const prefix = "machine.openshift.io/cluster-api-"
	labels := a.template.Get("metadata.labels")
	if !labels.IsSet() {
		return // another rule reports that
	}
	selected := a.cluster.CPMS.Object.Root.Get("spec.selector.matchLabels")
	for _, key := range []string{prefix + "cluster", prefix + "machine-role", prefix + "machine-type"} {
		label := labels.Key(key)
		wanted := selected.Key(key)
		if wanted.IsSet() && wanted.Fingerprint() != label.Fingerprint() {
			continue // selector-mismatch reports that
		}
		switch {
		case !label.IsSet():
			a.reject(label, "the template is missing the required label %s", key)
		case key != prefix+"cluster" && label.Text() != "master":
			a.reject(label, `the template's label %s is %q, but must be "master"`, key, label.Text())
		}
	}
}

// platformsWithDomains each have a list, whose key is their name in lower case.
var platformsWithDomains = []string{"AWS", "Azure", "GCP", "Nutanix", "OpenStack", "VSphere"}

func (a admission) checkDomainList() {
	domains := a.template.Key("failureDomains")
	stated := domains.Key("platform")
	// The schema covers a platform that is absent or invalid.
	isValid := stated.Text() == "" || slices.Contains(platformsWithDomains, stated.Text())
	if !stated.IsSet() || !isValid {
		return
	}
	for _, name := range platformsWithDomains {
		list := domains.Key(strings.ToLower(name))
		switch {
		case name == stated.Text() && !list.IsSet():
			a.reject(stated, "failureDomains.platform is %q, but failureDomains.%s is missing", name, list.Name())
			return
		case name != stated.Text() && list.IsSet():
			a.reject(stated, "failureDomains.%s is set, but failureDomains.platform is %q", list.Name(), stated.Text())
			return
		}
	}
}

// checkSpread reports a failure domain that is left empty. If a master would be moved there, cpms-rebalance reports that instead.
func (a admission) checkSpread() {
	plan := planOf(a.cluster)
	if plan.unused != nil && len(plan.moves) == 0 {
		a.reject(plan.unused.Key.Node,
			"failure domain %q has no master while another has two, but masters must be spread evenly", plan.unused.Zone)
	}
}

func (a admission) checkSubnetTypes() {
	types := []string{"ID", "ARN", "Filters"}
	for _, subnet := range a.template.All("failureDomains.aws[].subnet") {
		stated := subnet.Key("type")
		var given []string
		for _, name := range types {
			if subnet.Key(strings.ToLower(name)).IsSet() {
				given = append(given, name)
			}
		}
		if slices.Contains(types, stated.Text()) && !slices.Equal(given, []string{stated.Text()}) {
			a.reject(stated, "a failure domain's subnet has type %q, so it must set %q and no other field",
				stated.Text(), strings.ToLower(stated.Text()))
		}
	}
}

func (a admission) checkInternalLoadBalancer() {
	if balancer := a.spec.Key("internalLoadBalancer"); balancer.IsEmpty() {
		a.reject(balancer, "internalLoadBalancer is required for masters")
	}
}

func (a admission) checkEtcdDevice() {
	for _, device := range a.spec.Key("additionalBlockDevices").Items() {
		size, known := device.Key("sizeGiB").Int()
		if known && size < 10 && device.Key("name").Text() == "etcd" {
			a.reject(device.Key("sizeGiB"), "the etcd block device is %d GiB, but must be at least 10 GiB", size)
		}
	}
}

func (a admission) checkVolumeZones() {
	for _, domain := range a.template.Get("failureDomains.openstack").Items() {
		zone := domain.Key("availabilityZone")
		volume := domain.Key("rootVolume")
		if zone.IsSet() && volume.IsSet() && !volume.Key("availabilityZone").IsSet() {
			a.reject(volume, "failure domain %q has a rootVolume, so rootVolume.availabilityZone is required", zone.Text())
		}
	}
}

func (a admission) checkTemplatePath() {
	image := a.spec.Key("template")
	if !strings.Contains(image.Text(), "/") {
		return
	}
	wholePath := regexp.MustCompile(`^/.*/vm/`)
	if !wholePath.MatchString(image.Text()) {
		a.reject(image, "the VM template %q must be a name or a full path such as /DATACENTER/vm/NAME", image.Text())
	}
}

// checkKind checks the provider spec's kind, by which the operator finds the platform of the template and of each master.
func (a admission) checkKind() {
	kind := a.spec.Key("kind")
	want := a.cluster.Table.ProviderSpec
	if len(a.cluster.CPMS.Domains) > 0 && kind.Text() != want && a.spec.IsMap() {
		a.reject(kind, "the provider spec's kind is %q, but must be %q", kind.Text(), want)
	}
}

// checkWorkspace finds a template on which the operator crashes, although the webhook accepts it.
func (a admission) checkWorkspace() {
	if workspace := a.spec.Key("workspace"); !workspace.IsSet() && len(a.cluster.CPMS.Domains) > 0 {
		a.reject(workspace, "the template has no workspace, so the operator crashes; with failure domains, write workspace: {}")
	}
}
