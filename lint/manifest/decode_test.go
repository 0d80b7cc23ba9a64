package manifest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const machine = `apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  name: m
spec:
  zone: us-east-1a
`

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEveryFormDecodesToTheSameObjectWithRightPositions(t *testing.T) {
	crlf := strings.ReplaceAll(machine, "\n", "\r\n")
	const json = `{"apiVersion":"machine.openshift.io\/v1beta1","kind":"Machine","metadata":{"name":"m"},` +
		`"note":"\ud83d\ude00","spec":{"zone":"us-east-1a"}`
	jsonColumn := strings.Index(json, `"us-east`) + 1
	twoMerges := "a: &a {zone: us-east-1a}\nb: &b {zone: b}\n" + strings.Replace(machine, "zone: us-east-1a", "<<: [*a, *b]", 1)
	const typedList = "apiVersion: machine.openshift.io/v1beta1\nkind: MachineList\nitems:\n- metadata: {name: m}\n  spec: {zone: us-east-1a}"
	indented := "  " + strings.ReplaceAll(machine, "\n", "\n  ")
	for _, c := range []struct {
		name, file, text string
		line, column     int
	}{
		{"clean", "m.yaml", machine, 6, 9},
		{"CRLF", "m.yaml", crlf, 6, 9},
		{"CR, after a comment", "m.yaml", strings.ReplaceAll("# note\n"+machine, "\n", "\r"), 7, 9},
		{"BOM", "m.yaml", "\ufeff" + machine, 6, 9},
		{"PowerShell", "m.yaml", inUTF16(binary.LittleEndian, "\ufeff"+crlf), 6, 9},
		{"UTF-16 BE", "m.yaml", inUTF16(binary.BigEndian, "\ufeff"+machine), 6, 9},
		{"a Latin-1 comment", "m.yaml", "# caf\xe9\n" + machine, 7, 9},
		{"markers", "m.yaml", "%YAML 1.2\n---\n" + machine + "...\n---\n# nothing\n", 8, 9},
		{"no last line break", "m.yaml", strings.TrimSpace(machine), 6, 9},
		{"an alias", "m.yaml", "z: &z us-east-1a\n" + strings.Replace(machine, "us-east-1a", "*z", 1), 1, 4},
		{"an earlier merge wins", "m.yaml", twoMerges, 1, 14},
		{"a key wins over a merge", "m.yaml", "b: &b {zone: b}\n" + machine + "  <<: *b\n", 7, 9},
		{"a List", "m.yaml", "kind: List\nitems:\n-\n" + indented, 9, 11},
		{"a Template", "m.yaml", "kind: Template\nobjects:\n-\n" + indented, 9, 11},
		{"a typed list", "m.yaml", typedList, 5, 16},
		{"JSON", "m.JSON", json + "}", 1, jsonColumn},
		{"a JSON array", "m.json", "[\n\t" + json + "}\n]", 2, jsonColumn + 1},
		{"large JSON", "m.json", json + `,"pad":"` + strings.Repeat("x", largeFileBytes) + `"}`, 1, jsonColumn},
		{"YAML under a JSON name", "m.json", machine, 6, 9},
	} {
		objects, err := Parse(c.file, []byte(c.text))
		if err != nil || len(objects) != 1 {
			t.Errorf("%s: %d objects, error %v", c.name, len(objects), err)
			continue
		}
		zone := objects[0].Root.Get("spec.zone")
		got := fmt.Sprint(objects[0].Identity, zone.Text(), zone.Path().String(), zone.Position())
		identity := Identity{Group: "machine.openshift.io", Kind: "Machine", Name: "m"}
		want := fmt.Sprint(identity, "us-east-1a", ".spec.zone", Position{File: c.file, Line: c.line, Column: c.column})
		if got != want {
			t.Errorf("%s: got %s, want %s", c.name, got, want)
		}
	}
}

func aliasBomb() string {
	text := "a0: &a0 [x,x,x,x,x,x,x,x,x]\n"
	for i := range 9 {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	return text
}

func TestProblemsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		file, text string
		kind       ProblemKind
		want       string
	}{
		{"m.yaml", machine + machine, ProblemParse,
			`m.yaml:7:1: duplicate key "apiVersion", first on line 1; if two manifests were joined, put ---`},
		{"m.yaml", machine + "  zone: b\n", ProblemParse, `m.yaml:7:3: duplicate key "zone", first on line 6`},
		{"m.yaml", machine + "---\n\ufeff" + machine, ProblemParse, "m.yaml:8:1: there is a byte order mark"},
		{"m.json", "{\"a\": 1}\n{\"a\": 2}", ProblemParse, "m.json:2:1: the file contains several top-level JSON objects"},
		{"-", "{\"a\": 1}\n{\"a\": 2}", ProblemParse, "-:2:1: the file contains several top-level JSON objects"},
		{"m.json", "{\n\"a\": 1 // note\n}", ProblemParse, "m.json:2:8: not valid JSON"},
		{"m.yaml", "kind: \x1b[32mMachine\x1b[0m", ProblemParse, "m.yaml:1:7: the file contains terminal colour codes"},
		{"m.yaml", inUTF16(binary.LittleEndian, machine), ProblemParse, "UTF-16 without a byte order mark"},
		{"m.yaml", "zone: {{ .zone }}", ProblemParse, "m.yaml:1:8: this is an unrendered template"},
		{"m.yaml", "a: 1\n{{- if .b }}\nb: 2\n{{- end }}", ProblemParse, "m.yaml:2:1: this is an unrendered template"},
		{"m.yaml", "a:\n\tb: 1", ProblemParse, "indent with spaces"},
		{"m.yaml", "```yaml\na: 1\n```", ProblemParse, "Markdown code fence"},
		{"m.yaml", "a:\u00a01\nb: 2", ProblemParse, "non-breaking space"},
		{"m.json", `{"a": [1,]}`, ProblemParse, "does not allow comments or trailing commas"},
		{"m.yaml", "password: *hunter2", ProblemParse, "an alias refers to an undefined anchor"},
		{"m.yaml", "a: {<<: 1}", ProblemParse, "a merge key"},
		{"m.yaml", aliasBomb(), ProblemLimit, "aliases expand beyond the limit of 100000"},
		{"m.yaml", "a: &x {<<: *x}", ProblemLimit, "cycle"},
		{"m.yaml", "a: &x [*x]", ProblemLimit, "cycle"},
		{"m.yaml", strings.Repeat("[", 200) + strings.Repeat("]", 200), ProblemLimit, "depth limit of 100"},
		{"m.yaml", strings.Repeat("[", 20_000), ProblemLimit, "depth limit of 100"},
		{"m.json", strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000), ProblemLimit, "depth limit of 100"},
		{"m.yaml", "[" + strings.Repeat("1,", 1<<20) + "]", ProblemLimit, "node limit"},
		{"m.yaml", strings.Repeat("- 1\n", 1<<20), ProblemLimit, "node limit"},
	} {
		_, err := Parse(c.file, []byte(c.text))
		problem, isProblem := errors.AsType[*Problem](err)
		if !isProblem || problem.Kind != c.kind || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.50q: got %v, want %s", c.text, err, c.want)
		} else if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.50q: the error quotes the password: %v", c.text, err)
		}
	}
}

func TestEmbeddedDocumentsKeepTheirPositions(t *testing.T) {
	data := must(Parse("c.yaml", []byte("data:\n  block: |\n\n    a:\n      b.c: [x, y]\n  quoted: \"{\\\"a\\\": 1}\"\n")))[0].Root.Key("data")
	block := data.Key("block")
	quoted := data.Key("quoted")
	for node, want := range map[*Node]string{
		must(block.Embedded(block.Text())).Key("a").Key("b.c").Get("[1]"): `c.yaml:5:16 .data.block | from_yaml | .a["b.c"][1]`,
		must(quoted.Embedded(quoted.Text())).Key("a"):                     `c.yaml:6:11 .data.quoted | from_yaml | .a`,
		data.Get("absent.list[2]"):                                        `c.yaml:2:3 .data.absent.list[2]`,
	} {
		if got := node.Position().Place() + " " + node.Path().String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPlaceholdersAreUnknown(t *testing.T) {
	for text, want := range map[string]bool{
		"xxxxxxxxxx": true, "subnet-0xxxxxxxx": true, "${ZONE}": true, "${{N}}": true, "$ZONE": true,
		"a-<zone>": true, `"{{ .zone }}"`: true, "!Ref Zone": true,
		"us-east-1a": false, "demo-xxxxx": false, "m6i.xlarge": false, "a < b": false, "x": false,
	} {
		node := must(Parse("p.yaml", []byte("a: "+text)))[0].Root.Key("a")
		if node.IsUnknown() != want || node.Key("below").IsUnknown() != want {
			t.Errorf("%s: unknown should be %v", text, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		machine, aliasBomb(), "a: &x {<<: *x}", `{"a": "\ud83d\ude00"}`, "kind: AList\nitems: [{}, [{}], 1]",
		"data:\n  c: |\n    password: a # b\n    d: |\n      token: demo-b2c4d\n", "kind: Secret\ndata: {a: b}\nproxy: a:b@c",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		objects, err := Parse("fuzz.yaml", data)
		if err != nil && len(objects) > 0 {
			t.Error("a file that is rejected still has objects")
		}
		for _, object := range objects {
			for n := range nodesOf(object.Root) {
				if n.Position().File != "fuzz.yaml" || n.Position().Line < 1 || !strings.HasPrefix(n.Path().String(), ".") {
					t.Errorf("%s is at %v", n.Path().String(), n.Position())
				}
			}
			NewRedactor(objects)(object.Root.YAML())
		}
	})
}
