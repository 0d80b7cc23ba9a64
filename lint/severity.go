package lint

import (
	"fmt"
	"slices"
)

// A Severity says how much a finding matters.
type Severity int

// The severities, in rising order.
const (
	Info Severity = iota + 1
	Warning
	Error
)

var severityNames = []string{"info", "warning", "error"}

func (s Severity) String() string {
	if s < Info || s > Error {
		return ""
	}
	return severityNames[s-1]
}

// MarshalText gives the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(name []byte) error {
	index := slices.Index(severityNames, string(name))
	if index < 0 {
		return fmt.Errorf("unknown severity %q; use error, warning or info", name)
	}
	*s = Severity(index + 1)
	return nil
}
