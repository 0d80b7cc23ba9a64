package snapshot

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
)

const zoneMark = "<zone>"

// zonalDetails copies the values that move with a machine, such as its subnet, in forms that stay
// the same wherever it lands.
func (g *Generation) zonalDetails(masker *diff.Masker) []diff.Object {
	var details []diff.Object
	for _, m := range g.Machines {
		_, placement := m.roleAndPlacement()
		for _, node := range g.placementNodes(m) {
			if m.Zone.IsSet() && node.IsSet() && node.Text() != m.Zone.String() {
				detail := newDetail(masker, node, m.Zone.String(), placement)
				details = append(details, withZoneMasked(masker, detail, node)...)
				if m.Pool != "" { // any machine of the pool may be the one in this zone
					detail.ID.Name = platform.InfraIDMark + "-" + m.Pool
				}
				details = append(details, detail)
			}
		}
	}
	for _, domain := range g.FailureDomains {
		if domain.Zone.IsSet() {
			detail := newDetail(masker, domain.Entry, domain.Zone.String(), diff.ControlPlanePlacement)
			detail.Path = g.FailureDomainList.Path().String() + "[]" // its place in the list moves too
			details = append(details, withZoneMasked(masker, detail, domain.Entry)...)
			details = append(details, detail)
		}
	}
	return details
}

// newDetail files a value under its zone, so that it is compared only with others of that zone.
func newDetail(masker *diff.Masker, node *manifest.Node, zone, placement string) diff.Object {
	id := manifest.IdentityOf(node)
	id.Name = masker.Text(id.Name)
	return diff.Object{ID: id, Path: node.Path().String(), Zone: zone, DetailOf: placement, Root: masker.Copy(node)}
}

// withZoneMasked gives a form that can be compared across zones, if the value holds its zone's name.
func withZoneMasked(masker *diff.Masker, detail diff.Object, node *manifest.Node) []diff.Object {
	zone := detail.Zone
	zoneMasker := diff.Masker{Text: func(text string) string { return strings.ReplaceAll(masker.Text(text), zone, zoneMark) }}
	masked := zoneMasker.Copy(node)
	if masked.Digest() == detail.Root.Digest() {
		return nil
	}
	detail.Zone, detail.Root = "", masked
	return []diff.Object{detail}
}
