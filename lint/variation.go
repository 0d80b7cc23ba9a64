package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// A Variation is one thing that is not the same in every generation of a series.
type Variation struct {
	// Subject is a fact such as "worker placement", or else the first object that varies so.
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
	return s.variations, len(s.sampled) == len(s.Generations)
}

func (s *Series) findVariations() []Variation {
	variations := []Variation{}
	varyingFacts, alike := map[string]bool{}, map[string]int{}
	for _, field := range s.fold.Fields() {
		if field.DetailOf != "" || field.Fact == "" && varyingFacts[field.Follows] {
			continue
		}
		location := manifest.Location{Object: field.Object, Field: field.Path, Position: field.Position}
		variants := variantsOf(field.Variants, s.sampled)
		key := fmt.Sprint(field.Role, field.OrderOnly, field.Fact, variants)
		if index, seen := alike[key]; seen {
			variations[index].Others = append(variations[index].Others, location)
			continue
		}
		alike[key] = len(variations)
		if field.Fact != "" {
			varyingFacts[field.Fact] = true
		}
		variations = append(variations, Variation{
			Subject: cmp.Or(field.Fact, objectLabel(field.Object)), OrderOnly: field.OrderOnly, Location: location, Variants: variants,
			ControlPlane: field.Role == diff.ControlPlane, Workers: field.Role == diff.Workers,
		})
	}
	return variations
}

// variantsOf names the samples, leaves out those with no name, and puts the commonest value first.
func variantsOf(all []diff.SampledValue, names map[int]string) []Variant {
	variants := []Variant{}
	for _, v := range all {
		var generations []string
		for _, sample := range v.Samples {
			if name, ok := names[sample]; ok {
				generations = append(generations, name)
			}
		}
		slices.SortFunc(generations, byName)
		if len(generations) > 0 {
			variants = append(variants, Variant{v.Value, generations})
		}
	}
	slices.SortFunc(variants, func(a, b Variant) int {
		return cmp.Or(len(b.Generations)-len(a.Generations), byName(a.Generations[0], b.Generations[0]))
	})
	return variants
}

// objectLabel names a masked object briefly: "AWSMachine master-0", "AWSCluster".
func objectLabel(id manifest.Identity) string {
	name := strings.TrimPrefix(strings.TrimPrefix(id.Name, "<infraID>"), "-")
	if id.Group == "cluster.x-k8s.io" { // Machine and MachineSet are kinds of two groups
		id.Kind = "CAPI " + id.Kind
	}
	return cmp.Or(strings.TrimSpace(id.Kind+" "+name), "document")
}
