package scalar

import (
	"fmt"
	"strings"
	"testing"
)

func TestResolveReadsAsKubernetesDoes(t *testing.T) {
	for _, c := range []struct {
		plain string
		typ   Type
		json  string
	}{
		{"~", Null, ""}, {"y", Bool, "true"}, {"N", Bool, "false"}, {"Off", Bool, "false"}, {"TRUE", Bool, "true"},
		{"120", Number, "120"}, {"0x78", Number, "120"}, {"0120", Number, "80"}, {"0b11", Number, "3"}, {"1_000", Number, "1000"},
		{"120.0", Number, "120"}, {".50", Number, "0.5"}, {"1e3", Number, "1000"}, {"+1", Number, "1"}, {"089", Number, "89"},
		{"18446744073709551615", Number, "18446744073709551615"}, {"+.Inf", Number, ".inf"},
		{"yEs", String, "yEs"}, {"2012-10-17", String, "2012-10-17"}, {"1:30", String, "1:30"}, {"10.0.0.1", String, "10.0.0.1"},
		{"-inf", String, "-inf"}, {"0x1p2", String, "0x1p2"}, {"1e999", String, "1e999"}, {"-", String, "-"}, {"16Gi", String, "16Gi"},
	} {
		if typ, json := Resolve(c.plain); typ != c.typ || json != c.json {
			t.Errorf("%s: got type %d and %q, want %d and %q", c.plain, typ, json, c.typ, c.json)
		}
	}
}

func TestNoVerbPrintsTheActualText(t *testing.T) {
	value := Redacted(Value{Type: String, Shown: "<redacted>"}, new("HUSH"))
	if printed := fmt.Sprintf("%v %+v %#v", value, value, value); strings.Contains(printed, "HUSH") || Actual(value) != "HUSH" {
		t.Errorf("printed %s, and compared %s", printed, Actual(value))
	}
}
