package addresses

import (
	"net/netip"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A span is an address, a range, or a text that is neither.
type span struct {
	// first and last are not valid if the text is neither.
	first, last netip.Addr
	text        string
	node        *manifest.Node
	// isDefault is set for a network that an install-config leaves to the installer.
	isDefault bool
}

// String returns the text for a message.
func (s span) String() string {
	if s.isDefault {
		return s.text + " (the default)"
	}
	return s.text
}

func parseSpan(text string, node *manifest.Node) span {
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return span{first: prefix.Masked().Addr(), last: lastOf(prefix), text: text, node: node}
	}
	address, _ := netip.ParseAddr(text) // not valid if there is an error
	return span{first: address, last: address, text: text, node: node}
}

// lastOf returns the last address of a range.
func lastOf(prefix netip.Prefix) netip.Addr {
	bytes := prefix.Addr().AsSlice()
	for bit := prefix.Bits(); bit < len(bytes)*8; bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}
	last, _ := netip.AddrFromSlice(bytes)
	return last
}

func (s span) isValid() bool { return s.first.IsValid() }

// contains reports whether all of another span is inside this one.
func (s span) contains(other span) bool {
	return !other.first.Less(s.first) && !s.last.Less(other.last)
}

// overlaps reports whether the spans have an address in common.
func (s span) overlaps(other span) bool {
	return !other.last.Less(s.first) && !s.last.Less(other.first)
}

// sameFamily returns those of the others that are, like this valid span, IPv4 or IPv6. That leaves out any that are not valid.
func (s span) sameFamily(others []span) []span {
	var same []span
	for _, other := range others {
		if other.first.BitLen() == s.first.BitLen() {
			same = append(same, other)
		}
	}
	return same
}

func (s span) location() manifest.Location {
	return lint.At(manifest.Value{Text: secret.Plain(s.text), Node: s.node})
}
