package manifest

import (
	"encoding/json"
	"strconv"
	"strings"
)

// A ScalarType is one of the types that JSON has for a single value.
type ScalarType uint8

// The types. A map, a list and a value that is absent have the type NullType.
const (
	NullType ScalarType = iota
	StringType
	NumberType
	BoolType
)

// ResolveScalar returns the type of a scalar that has no quotes and no tag, and its form in JSON.
// It follows Kubernetes, which reads YAML 1.1.
func ResolveScalar(plain string) (ScalarType, string) {
	switch plain {
	case "", "~", "null", "Null", "NULL":
		return NullType, ""
	case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		return BoolType, "true"
	case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return BoolType, "false"
	case ".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF":
		return NumberType, strings.ToLower(strings.TrimPrefix(plain, "+"))
	}
	if number, isNumber := resolveNumber(plain); isNumber {
		return NumberType, number
	}
	return StringType, plain
}

// resolveNumber returns the JSON form of a text that is not empty, and reports whether it is a number.
func resolveNumber(plain string) (string, bool) {
	if !strings.ContainsAny(plain[:1], "0123456789+-.") {
		return "", false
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
	encoded, err := json.Marshal(fraction)
	return string(encoded), err == nil
}
