package manifest

import (
	"fmt"
	"strings"
	"testing"
)

func items(indent string, count int) string {
	var text strings.Builder
	for i := range count {
		item := fmt.Sprintf("- metadata: {name: s%d}\n  data:\n    a: HUSH\n  # a note\n  text: |\n    - %s\n", i, strings.Repeat("é", 400))
		for line := range strings.Lines(item) {
			text.WriteString(indent + line)
		}
	}
	return text.String()
}

func TestALargeFileReadsTheSameInParts(t *testing.T) {
	const count = 400
	list := "---\napiVersion: v1\nitems:\n" + items("", count) + "kind: SecretList\nmetadata: {}\n"
	stream := strings.Repeat("---\n"+machine+"  pad: "+strings.Repeat("x", 900)+"\n", count)
	for name, c := range map[string]struct {
		text    string
		inParts bool
	}{
		"a List":              {list, true},
		"CRLF and a BOM":      {"\ufeff" + strings.ReplaceAll(list, "\n", "\r\n"), true},
		"indented items":      {"kind: List\nitems:\n" + items("  ", count), true},
		"a stream":            {stream, true},
		"a List in a stream":  {stream + list + stream, true},
		"no List":             {"kind: Basket\nitems:\n" + items("", count), false},
		"an alias":            {"a: &a 1\n" + stream + "  b: *a\n", false},
		"an item in a string": {"kind: List\nitems:\n- a: \"\n" + strings.Repeat("- "+strings.Repeat("x", 900)+"\n", count) + "  \"\n", false},
	} {
		var parted []*Object
		inParts := DecodeInParts("f.yaml", []byte(c.text), func(documents []*Node) {
			parted = append(parted, ObjectsOf(documents, "f.yaml")...)
		})
		if inParts != c.inParts {
			t.Errorf("%s: decoded in parts is %t", name, inParts)
		}
		if inParts && dumpObjects(parted) != dumpObjects(must(Parse("f.yaml", []byte(c.text)))) {
			t.Errorf("%s: the parts hold other objects than the whole", name)
		}
	}
}

func dumpObjects(objects []*Object) string {
	var roots []*Node
	for _, object := range objects {
		roots = append(roots, object.Root)
	}
	return dump(roots, nil)
}
