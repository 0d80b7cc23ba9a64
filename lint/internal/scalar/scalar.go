// Package scalar says what a YAML scalar means to Kubernetes, which reads YAML 1.1.
package scalar

import (
	"encoding/json"
	"strconv"
	"strings"
)

// A Type is one of the types that JSON has for a single value.
type Type uint8

// The types. A map, a list and a value that is absent have the type Null.
const (
	Null Type = iota
	String
	Number
	Bool
)

// A Value is a scalar in its two forms. They differ where it holds a credential.
type Value struct {
	Type Type
	// Shown is safe to print. A number or a boolean is spelt as JSON spells it.
	Shown string
	// Placeholder is set if the file leaves the value to be filled in.
	Placeholder bool

	// actual is a pointer, so that no fmt verb prints the text. It is nil if Shown is the whole value.
	actual *string
}

// Redacted gives a value of which only v.Shown may be printed.
func Redacted(v Value, actual *string) Value {
	v.actual = actual
	return v
}

// Actual is the text to compare. Never print it, sort by it, or print a digest of it.
//
// It is no method, so that code outside lint/ cannot reach it through [Value].
func Actual(v Value) string {
	if v.actual != nil {
		return *v.actual
	}
	return v.Shown
}

// Resolve gives the type of a scalar that has no quotes and no tag, and its spelling in JSON.
func Resolve(plain string) (Type, string) {
	switch plain {
	case "", "~", "null", "Null", "NULL":
		return Null, ""
	case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		return Bool, "true"
	case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return Bool, "false"
	case ".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF":
		return Number, strings.ToLower(strings.TrimPrefix(plain, "+"))
	}
	if number, isNumber := resolveNumber(plain); isNumber {
		return Number, number
	}
	return String, plain
}

func resolveNumber(plain string) (string, bool) {
	if !strings.ContainsAny(plain[:1], "0123456789+-.") {
		return "", false
	}
	const longestExact = 18
	if isDigits := !strings.ContainsFunc(plain, func(r rune) bool { return r < '0' || r > '9' }); isDigits && (plain == "0" || plain[0] != '0') && len(plain) <= longestExact {
		return plain, true
	}
	digits := strings.ReplaceAll(plain, "_", "")
	// Base 0 reads 0x78, 0b11 and 0120 as hexadecimal, binary and octal.
	if signed, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return strconv.FormatInt(signed, 10), true
	}
	if unsigned, err := strconv.ParseUint(digits, 0, 64); err == nil {
		return strconv.FormatUint(unsigned, 10), true
	}
	// ParseFloat also takes forms that YAML does not, such as -inf and 0x1p2.
	if strings.Trim(digits, "0123456789+-.eE") != "" {
		return "", false
	}
	fraction, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return "", false
	}
	spelling, err := json.Marshal(fraction)
	return string(spelling), err == nil
}
