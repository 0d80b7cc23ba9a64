package secret

import (
	"regexp"
	"unique"
)

// Text is text that prints redacted and compares in full. The zero value is the empty text.
type Text struct {
	shown string
	// actual is unset unless something is hidden. It is a handle, so that no fmt verb can print it.
	actual unique.Handle[string]
}

// Plain returns a Text in which nothing is hidden.
func Plain(text string) Text { return Text{shown: text} }

// Hidden returns a Text that prints as shown and compares as actual.
func Hidden(shown, actual string) Text {
	if shown == actual {
		return Plain(shown)
	}
	return Text{shown: shown, actual: unique.Make(actual)}
}

// String returns the redacted text, which is safe to print.
func (t Text) String() string { return t.shown }

// Reveal returns the full text. Never print it, sort by it, or print a digest of it.
// .golangci.yml lists the packages that may call it.
func (t Text) Reveal() string {
	if t.IsHidden() {
		return t.actual.Value()
	}
	return t.shown
}

// IsHidden reports whether any part of the text is redacted.
func (t Text) IsHidden() bool { return t.actual != unique.Handle[string]{} }

// IsEmpty reports whether the full text is empty.
func (t Text) IsEmpty() bool { return t.Reveal() == "" }

// Equal reports whether the two full texts are the same.
func (t Text) Equal(other Text) bool { return t.Reveal() == other.Reveal() }

// Matches reports whether the full text matches a pattern. The pattern should describe a format, and so say nothing of a credential.
func (t Text) Matches(pattern *regexp.Regexp) bool { return pattern.MatchString(t.Reveal()) }

// Append returns the text followed by another.
func (t Text) Append(other Text) Text {
	if !t.IsHidden() && !other.IsHidden() {
		return Plain(t.shown + other.shown)
	}
	return Hidden(t.shown+other.shown, t.Reveal()+other.Reveal())
}

// Map applies a change to both the redacted and the full text.
func (t Text) Map(change func(string) string) Text {
	if !t.IsHidden() {
		return Plain(change(t.shown))
	}
	return Hidden(change(t.shown), change(t.Reveal()))
}
