package provider

import (
	"fmt"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An imageUse is a machine, the image that it names, and the architecture of its instance type.
type imageUse struct {
	*cluster.Machine
	image *manifest.Node
	isArm bool
}

// checkArchitectures finds an image that machines of two architectures share.
func checkArchitectures(p *lint.Pass, machines []*cluster.Machine, checks platformChecks) {
	var uses []imageUse
	byImage := map[string][]imageUse{}
	for _, m := range machines {
		image := m.Spec.Get(checks.mapiImage)
		if m.IsCAPI() {
			image = m.Spec.Get(checks.capiImage)
		}
		if m.InstanceType() != "" && isGiven(image) {
			use := imageUse{Machine: m, image: image, isArm: checks.isArm(m.InstanceType())}
			uses = append(uses, use)
			byImage[imageKey(image)] = append(byImage[imageKey(image)], use)
		}
	}
	trustedByImage := map[string]imageUse{}
	for key, ofImage := range byImage {
		trustedByImage[key] = trustedUse(ofImage)
	}
	for _, use := range uses {
		trusted := trustedByImage[imageKey(use.image)]
		if use.isArm == trusted.isArm {
			continue
		}
		p.Report(lint.Finding{
			Subject: use.Name,
			Predicate: fmt.Sprintf("instance type %q is %s, but its image is also used by %s machines",
				use.InstanceType(), use.architecture(), trusted.architecture()),
			Location: lint.AtNode(use.image),
			Related:  []lint.Related{{Location: lint.AtNode(trusted.image), Message: "the image of " + trusted.Name}},
			Fix:      "Use an image and an instance type of the same architecture.",
		})
	}
}

// imageKey returns a text that is equal for equal images.
func imageKey(image *manifest.Node) string {
	if image.IsScalar() {
		return image.Text()
	}
	return image.YAML()
}

func (u imageUse) architecture() string {
	if u.isArm {
		return "Arm"
	}
	return "x86"
}

// trustedUse returns a use of an image that is taken to show its architecture. That is the bootstrap machine's,
// which people seldom edit, and otherwise the first of the majority. A tie goes to x86, the default.
func trustedUse(uses []imageUse) imageUse {
	var arm, x86 []imageUse
	for _, use := range uses {
		switch {
		case use.Machine == use.Cluster.Bootstrap:
			return use
		case use.isArm:
			arm = append(arm, use)
		default:
			x86 = append(x86, use)
		}
	}
	if len(arm) > len(x86) {
		return arm[0]
	}
	return x86[0]
}
