package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

// A Variation is one thing that is not the same in every generation of a series.
type Variation struct {
	// Subject is a summary such as "worker placement", or else the first object that varies in this way.
	Subject string
	// ControlPlane is set for the masters and the CPMS, and Workers for all other machines but the bootstrap.
	ControlPlane, Workers bool
	// OrderOnly is set if the items of a list are the same, and only their order varies.
	OrderOnly bool
	manifest.Location
	// Others are the further places that vary in just the same way.
	Others   []manifest.Location
	Variants []Variant
}

// A Variant is one value of something that varies, and the generations that had it.
type Variant struct {
	Value       string   `json:"value"`
	Generations []string `json:"generations"`
}

// Variations lists what varies, once for each cause. It is not complete if a generation could
// not be read in full, and so was left out.
func (s *Series) Variations() (variations []Variation, complete bool) {
	if s.variations == nil {
		s.variations = s.findVariations()
	}
	return s.variations, !s.hasUnreadable
}

func (s *Series) findVariations() []Variation {
	variations := []Variation{}
	placementVaries := map[string]bool{}
	indexOfPattern := map[string]int{}
	for _, field := range s.varyingFields() {
		if field.isDetail() {
			continue
		}
		if field.isPlacement() {
			placementVaries[field.summary] = true
		} else if placementVaries[field.derivedFrom] {
			continue
		}
		location := manifest.Location{Object: field.object, Field: field.path, Position: field.position}
		variants := s.variantsOf(field.values, 0, len(s.names))

		// Fields that have the same values in the same generations have one cause.
		pattern := fmt.Sprint(field.role, field.orderOnly, field.summary, variants)
		if index, seen := indexOfPattern[pattern]; seen {
			variations[index].Others = append(variations[index].Others, location)
			continue
		}
		indexOfPattern[pattern] = len(variations)
		variations = append(variations, Variation{
			Subject:      cmp.Or(field.summary, objectLabel(field.object)),
			ControlPlane: field.role == controlPlaneRole,
			Workers:      field.role == workersRole,
			OrderOnly:    field.orderOnly,
			Location:     location,
			Variants:     variants,
		})
	}
	return variations
}

// variantsOf names the generations that had each value, among the samples from start up to end. The most common value comes first.
func (s *Series) variantsOf(values []sampledValue, start, end int) []Variant {
	variants := []Variant{}
	for _, value := range values {
		var generations []string
		for _, sample := range value.samples {
			if start <= sample && sample < end {
				generations = append(generations, s.names[sample])
			}
		}
		if len(generations) > 0 {
			slices.SortFunc(generations, CompareNames)
			variants = append(variants, Variant{Value: value.text, Generations: generations})
		}
	}
	slices.SortFunc(variants, mostCommonFirst)
	return variants
}

func mostCommonFirst(a, b Variant) int {
	return cmp.Or(len(b.Generations)-len(a.Generations), CompareNames(a.Generations[0], b.Generations[0]))
}

// objectLabel names a masked object briefly: "AWSMachine master-0", "AWSCluster".
func objectLabel(object manifest.Identity) string {
	name := strings.TrimPrefix(object.Name, platform.InfraIDMark)
	name = strings.TrimPrefix(name, "-")
	kind := object.Kind
	if object.Group == "cluster.x-k8s.io" { // Machine and MachineSet are kinds of two groups
		kind = "CAPI " + kind
	}
	return cmp.Or(strings.TrimSpace(kind+" "+name), "document")
}
