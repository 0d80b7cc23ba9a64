package provider

import (
	"fmt"
	"slices"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

type imageUse struct {
	*cluster.Machine
	image *manifest.Node
	isArm bool
}

// checkArchitectures finds an image that machines of two architectures share.
func checkArchitectures(p *lint.Pass, c *cluster.Cluster, machines []*cluster.Machine, refusals table) {
	var uses []imageUse
	byImage := map[string][]imageUse{}
	for _, m := range machines {
		image := m.Spec.Get(refusals.mapiImage)
		if m.IsCAPI() {
			image = m.Spec.Get(refusals.capiImage)
		}
		if m.InstanceType() != "" && !image.IsEmpty() && !image.IsUnknown() {
			use := imageUse{m, image, refusals.isArm(m.InstanceType())}
			uses = append(uses, use)
			byImage[imageKey(image)] = append(byImage[imageKey(image)], use)
		}
	}
	for _, use := range uses {
		witness := rightUse(c, byImage[imageKey(use.image)])
		if use.isArm == witness.isArm {
			continue
		}
		architectures := map[bool]string{true: "Arm", false: "x86"}
		p.Report(lint.Finding{
			Subject: use.Name,
			Predicate: fmt.Sprintf("%s is an %s type, but its image is that of the %s machines",
				use.InstanceType(), architectures[use.isArm], architectures[witness.isArm]),
			Location: lint.AtNode(use.image),
			Related:  []lint.Related{{Location: lint.AtNode(witness.image), Message: "the image of " + witness.Name}},
			Fix:      "Give the machine an image for its own architecture, or a type of the image's.",
		})
	}
}

func imageKey(image *manifest.Node) string {
	if image.IsScalar() {
		return image.Text()
	}
	return image.YAML()
}

// rightUse trusts the bootstrap machine, which people seldom edit, and otherwise the majority. A tie goes to x86, the default.
func rightUse(c *cluster.Cluster, uses []imageUse) imageUse {
	votes := map[bool]int{}
	for _, use := range uses {
		if use.Machine == c.Bootstrap {
			return use
		}
		votes[use.isArm]++
	}
	isArm := votes[true] > votes[false]
	return uses[slices.IndexFunc(uses, func(use imageUse) bool { return use.isArm == isArm })]
}
