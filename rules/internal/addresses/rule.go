// Package addresses holds addresses and ranges against each other.
package addresses

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// Range is the rule address-range.
var Range = lint.Rule{
	ID:       "address-range",
	Severity: lint.Error,
	Summary:  "an address or a range lies outside the one that must hold it, or overlaps one that it must not",
	Why:      "The installer checks the ranges of the install-config, and not those of the manifests.",
	Fix:      "Choose the networks in the install-config, and generate again.",
	Notes: "docs/cluster.md lists the rows. An address is held only against ranges of its own family. A port that is open to all " +
		"on a private cluster is a warning, unless repeat has just generated it.",
	Auxiliary: true,
	On:        input.Manifests,
	Check: func(p *lint.Pass, g *cluster.Generation) {
		if !g.Kind.IsGeneration() {
			return
		}
		for _, object := range g.Objects {
			s := scene{Generation: g, root: object.Root}
			for i := range rows {
				if r := &rows[i]; r.kind == object.Kind && !object.IsLive() {
					r.judge(p, &s, object)
				}
			}
		}
	},
}

// A scene is one object, in its generation.
type scene struct {
	*cluster.Generation
	root *manifest.Node
	// invalid lists what has been reported as no address, which several rows may read.
	invalid []*manifest.Node
}

// A span is an address, a range, or a text that is neither.
type span struct {
	first, last netip.Addr
	text        string
	node        *manifest.Node
}

func spanOf(text string, node *manifest.Node) span {
	s := span{text: text, node: node}
	if prefix, err := netip.ParsePrefix(text); err == nil {
		s.first, s.last = prefix.Masked().Addr(), lastOf(prefix)
	} else if address, err := netip.ParseAddr(text); err == nil {
		s.first, s.last = address, address
	}
	return s
}

func lastOf(prefix netip.Prefix) netip.Addr {
	bytes := prefix.Addr().AsSlice()
	for bit := prefix.Bits(); bit < len(bytes)*8; bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}
	last, _ := netip.AddrFromSlice(bytes)
	return last
}

func spansOf(nodes []*manifest.Node) (spans []span) {
	for _, node := range nodes {
		if node.Text() != "" {
			spans = append(spans, spanOf(node.Text(), node))
		}
	}
	return spans
}

// Every IPv4 address sorts before every IPv6 one, so neither of these holds across families.
func (s span) holds(other span) bool { return !other.first.Less(s.first) && !s.last.Less(other.last) }
func (s span) overlaps(other span) bool {
	return !other.last.Less(s.first) && !s.last.Less(other.first)
}

func (s span) location() manifest.Location {
	return lint.At(manifest.Value{Text: secret.Plain(s.text), Node: s.node})
}

func (r *row) judge(p *lint.Pass, s *scene, object *manifest.Object) {
	subjects := r.subjects.read(s)
	if len(subjects) == 0 {
		return
	}
	others := slices.DeleteFunc(r.others.read(s), func(other span) bool { return !other.first.IsValid() })
	for i, subject := range subjects {
		if subject.node.IsUnknown() {
			p.Skip("an address is a placeholder, or is masked")
			continue
		}
		if !subject.first.IsValid() {
			if slices.Contains(s.invalid, subject.node) {
				continue
			}
			s.invalid = append(s.invalid, subject.node)
		}
		if r.relation == apartFromEachOther {
			others = subjects[:i]
		}
		fault, against := r.fault(subject, others)
		if fault == "" {
			p.Checked()
			continue
		}
		finding := lint.Finding{
			Severity: r.severity(s), Subject: s.Subject(object), Location: subject.location(),
			Predicate: fmt.Sprintf("%s, %s, %s; %s", r.subjects.name, subject.text, fault, r.effect),
		}
		if !subject.first.IsValid() {
			finding.Predicate = fmt.Sprintf("%s, %q, %s", r.subjects.name, subject.text, fault)
		}
		for _, other := range against {
			finding.Related = append(finding.Related, lint.Related{Location: other.location(), Message: r.others.name})
		}
		p.Report(finding)
	}
}

func (r *row) severity(s *scene) lint.Severity {
	if r.isUsual || r.mayBeMeant && s.Kind != input.Round {
		return lint.Warning
	}
	return lint.Error
}

// fault says what is wrong with one address, if anything, and gives the ranges that show it.
func (r *row) fault(subject span, others []span) (string, []span) {
	if !subject.first.IsValid() {
		return "is no address or range", nil
	}
	others = slices.DeleteFunc(slices.Clone(others), func(other span) bool { return other.first.BitLen() != subject.first.BitLen() })
	switch r.relation {
	case within:
		if len(others) > 0 && !slices.ContainsFunc(others, func(other span) bool { return other.holds(subject) }) {
			return fmt.Sprintf("lies outside %s, %s", r.others.name, textsOf(others)), others
		}
	case notEveryone:
		if strings.HasSuffix(subject.text, "/0") {
			return "lets in every address, though the API is not public", nil
		}
	default:
		if i := slices.IndexFunc(others, subject.overlaps); i >= 0 {
			return fmt.Sprintf("overlaps %s, %s", r.others.name, others[i].text), others[i : i+1]
		}
	}
	return "", nil
}

func textsOf(spans []span) string {
	texts := make([]string, len(spans))
	for i, s := range spans {
		texts[i] = s.text
	}
	return strings.Join(texts, " and ")
}

// Describe lists the rows in Markdown.
func Describe() string {
	page := "\n| Object | What | Must | Or else |\n|---|---|---|---|\n"
	for _, r := range rows {
		demand := map[relation]string{within: "lie in ", apartFrom: "not overlap ", apartFromEachOther: "not overlap "}[r.relation] + r.others.name
		if r.relation == notEveryone {
			demand = "not be every address, unless the API is public"
		}
		page += fmt.Sprintf("| %s | %s | %s | %s |\n", r.kind, r.subjects.name, demand, r.effect)
	}
	return page
}
