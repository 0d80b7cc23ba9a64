package manifest

import (
	"testing"
)

func TestResolveReadsAsKubernetesDoes(t *testing.T) {
	for _, c := range []struct {
		plain string
		typ   ScalarType
		json  string
	}{
		{"~", NullType, ""}, {"null", NullType, ""}, {"Null", NullType, ""}, {"NULL", NullType, ""},
		{"NullType", StringType, "NullType"},
		{"y", BoolType, "true"}, {"N", BoolType, "false"}, {"Off", BoolType, "false"}, {"TRUE", BoolType, "true"},
		{"120", NumberType, "120"}, {"0x78", NumberType, "120"}, {"0120", NumberType, "80"},
		{"0b11", NumberType, "3"}, {"1_000", NumberType, "1000"},
		{"120.0", NumberType, "120"}, {".50", NumberType, "0.5"}, {"1e3", NumberType, "1000"},
		{"+1", NumberType, "1"}, {"089", NumberType, "89"},
		{"18446744073709551615", NumberType, "18446744073709551615"}, {"+.Inf", NumberType, ".inf"},
		{"yEs", StringType, "yEs"}, {"2012-10-17", StringType, "2012-10-17"}, {"1:30", StringType, "1:30"},
		{"10.0.0.1", StringType, "10.0.0.1"},
		{"-inf", StringType, "-inf"}, {"0x1p2", StringType, "0x1p2"}, {"1e999", StringType, "1e999"},
		{"-", StringType, "-"}, {"16Gi", StringType, "16Gi"},
	} {
		if typ, json := ResolveScalar(c.plain); typ != c.typ || json != c.json {
			t.Errorf("%s: got type %d and %q, want %d and %q", c.plain, typ, json, c.typ, c.json)
		}
	}
}
