package provider

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// TooSmall is the rule master-too-small.
var TooSmall = lint.Rule{
	ID:       "master-too-small",
	Severity: lint.Warning,
	Summary:  "a master has less than the 4 vCPUs and 16 GB of memory that OpenShift needs",
	Why: "The installer rejects such an instance type in the install-config, but does not check the manifests. The control plane " +
		"runs out of memory, often before the install ends.",
	Fix: "Use a larger instance type, in all three layers.",
	Notes: "On AWS, Azure and GCP, the size is read from the name of the instance type, and only for the common families. Other " +
		"platforms are not checked, since their installers accept any size.",
	Auxiliary: true,
	On:        input.Manifests,
	Check:     checkSizes,
}

const (
	leastVCPUs = 4
	leastGiB   = 16
)

// A size is what an instance type has. It is zero if that is not known.
type size struct{ vCPUs, gibPerVCPU float64 }

var sizeReaders = map[string]func(instanceType string) size{"AWS": awsSize, "Azure": azureSize, "GCP": gcpSize}

func checkSizes(p *lint.Pass, g *cluster.Generation) {
	for _, c := range g.Clusters {
		sizeOf := sizeReaders[c.Platform]
		for _, m := range c.MachinesAndTemplate() {
			isMaster := m.Role == cluster.RoleMaster || m.Role == cluster.RoleTemplate
			if sizeOf != nil && isMaster && m.IsReadable() && !m.Object.IsLive() {
				checkSize(p, m, sizeOf(m.InstanceType()))
			}
		}
	}
}

func checkSize(p *lint.Pass, m *cluster.Machine, s size) {
	gib := s.vCPUs * s.gibPerVCPU
	if gib == 0 {
		return
	}
	p.Checked()
	if s.vCPUs >= leastVCPUs && gib >= leastGiB {
		return
	}
	place := m.Spec
	if found := m.Spec.FindBelow(func(node *manifest.Node) bool { return node.Text() == m.InstanceType() }); len(found) > 0 {
		place = found[0]
	}
	p.Report(lint.Finding{
		Subject:   m.Name,
		Predicate: fmt.Sprintf("instance type %q has %g vCPUs and at most %g GiB, but a master needs 4 and 16", m.InstanceType(), s.vCPUs, gib),
		Location:  lint.AtNode(place),
	})
}

// These capture a family, and then a size.
var (
	awsTypePattern   = regexp.MustCompile(`^([cmrt])[3-9][a-z-]*\.(medium|large|xlarge|2xlarge)$`)
	azureTypePattern = regexp.MustCompile(`^Standard_([DEF])(\d+)a?d?p?d?s?_[vV][3-5]$|^Standard_(F)(\d+)s_[vV]2$`)
	gcpTypePattern   = regexp.MustCompile(`^(?:n1|n2d?|e2|c2d?|c3d?|n4|t2[ad])-(standard|highmem|highcpu)-(\d+)$`)
)

func awsSize(instanceType string) size {
	match := awsTypePattern.FindStringSubmatch(instanceType)
	if match == nil || match[1] == "t" && match[2] == "medium" {
		return size{}
	}
	return size{
		vCPUs:      map[string]float64{"medium": 1, "large": 2, "xlarge": 4, "2xlarge": 8}[match[2]],
		gibPerVCPU: map[string]float64{"c": 2, "m": 4, "t": 4, "r": 8}[match[1]],
	}
}

func azureSize(instanceType string) size {
	match := azureTypePattern.FindStringSubmatch(instanceType)
	if match == nil {
		return size{}
	}
	vCPUs, _ := strconv.ParseFloat(match[2]+match[4], 64)
	return size{vCPUs: vCPUs, gibPerVCPU: map[string]float64{"D": 4, "E": 8, "F": 2}[match[1]+match[3]]}
}

// gcpSize gives the most memory that any of the series has for a class.
func gcpSize(instanceType string) size {
	match := gcpTypePattern.FindStringSubmatch(instanceType)
	if match == nil {
		return size{}
	}
	vCPUs, _ := strconv.ParseFloat(match[2], 64)
	return size{vCPUs: vCPUs, gibPerVCPU: map[string]float64{"standard": 4, "highmem": 8, "highcpu": 2}[match[1]]}
}
