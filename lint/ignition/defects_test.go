package ignition_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/linttest"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func read(files linttest.Tree) *ignition.Config {
	return ignition.Read("bootstrap.ign", []byte(files.Packed()["bootstrap.ign"]))
}

// describe returns a line for each defect, such as "error a.sh:3: is not valid shell".
func describe(config *ignition.Config) string {
	var lines []string
	for _, defect := range config.Defects() {
		severity := "error"
		if defect.IsDoubtful {
			severity = "warning"
		}
		name := config.Name()
		if defect.File != nil {
			name = defect.File.Name
		}
		lines = append(lines, fmt.Sprintf("%s %s:%d: %s", severity, name, defect.Line, defect.Predicate))
	}
	return strings.Join(lines, "\n")
}

func expect(t *testing.T, name string, config *ignition.Config, want string) {
	t.Helper()
	got := describe(config)
	if want == "" && got != "" || !strings.HasPrefix(got, want) || strings.Contains(got, "\n") || strings.Contains(got, "LEAK") {
		t.Errorf("%s: got %q, want %q", name, got, want)
	}
}

func TestDefectsInFiles(t *testing.T) {
	const script = "/usr/local/bin/a.sh"
	for _, c := range []struct{ name, path, text, want string }{
		{"a missing fi", script, "#!/bin/bash\nif true; then\n  echo\n", "error " + script + ":2: is not valid shell: `if` statement must end with `fi`"},
		{"a script with no extension", "/usr/local/bin/a", "#!/usr/bin/env bash\necho 'LEAK\n", "error /usr/local/bin/a:2: is not valid shell"},
		{"a word is not quoted", script, "cat <<LEAK\ntext\n", "error " + script + ":1: is not valid shell: unclosed here-document a word"},
		{"bash's own syntax", script, "#!/bin/sh\n[[ -n $a ]] && diff <(a) <(b)\n", ""},
		{"the key of an associative array", script, "names[${nic}.${vlan}]=a\necho ${names[a.b]}\n", ""},
		{"a mistake after such a key", script, "names[${nic}.${vlan}]=a\ndone\n", "error " + script + ":2: is not valid shell"},
		{"another language", script, "#!/usr/bin/python3\nprint('(')(\n", ""},
		{"Windows line endings", script, "#!/bin/bash\r\necho\r\n", "error " + script + ":1: has Windows line endings"},
		{"a missing library", script, "#!/bin/bash\n. /usr/local/bin/b.sh\n", "error " + script + ":2: sources /usr/local/bin/b.sh"},
		{"an optional library", script, "if [ -f /usr/local/bin/b.sh ]; then . /usr/local/bin/b.sh; fi\n", ""},
		{"a missing template value", "/etc/a.env", "A=1\nB=<no value>\n", `error /etc/a.env:2: contains "<no value>"`},
		{"the same, in quotes", script, "image=\"<no value>\"\n", "error " + script + ":1: contains"},
		{"the same, unquoted, is one defect", script, "pull <no value>\n", "error " + script + ":1: contains"},
		{"a test for one", script, "[ \"$(podman inspect)\" != \"<no value>\" ]\n", ""},
		{"broken YAML", "/opt/a.yaml", "a: [1\nb: LEAK\n", "error /opt/a.yaml:"},
		{"YAML with variables", "/opt/a.yaml", "image: ${IMAGE}\n", ""},
		{"broken JSON", "/root/.docker/config.json", `{"auths": LEAK}`, "error /root/.docker/config.json:1: is not valid JSON"},
		{"a JSON list", "/etc/a.json", `[1]`, ""},
		{"an empty file", "/etc/a.json", "", ""},
		{"a unit among the files", "/etc/systemd/system/a.mount", "[Unit]\nLEAK\n", "error /etc/systemd/system/a.mount:2: is not a valid unit"},
		{"a Quadlet", "/etc/containers/systemd/a.container", "[Container]\nImage=a\n[Service]\nRestart=always\n", ""},
		{"a drop-in among the files", "/etc/systemd/system/a.service.d/b.conf", "[Service]\nEnvironment=A=1\n", ""},
	} {
		expect(t, c.name, read(linttest.Tree{"bootstrap" + c.path: c.text}), c.want)
	}
}

func TestDefectsInUnits(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a shipped script", "[Service]\nExecStart=/usr/local/bin/a.sh \\\n  --flag\n", ""},
		{"a program of the OS", "[Service]\nExecStart=/usr/bin/true\n", ""},
		{"a missing script", "[Service]\nExecStartPre=+/usr/local/bin/b.sh\nExecStart=/bin/true\n", "error a.service:2: ExecStartPre runs /usr/local/bin/b.sh"},
		{"one that may fail", "[Service]\nExecStart=-/usr/local/bin/b.sh\n", ""},
		{"one that is tested for", "[Unit]\nConditionPathExists=/usr/local/bin/b.sh\n[Service]\nExecStart=/usr/local/bin/b.sh\n", ""},
		{"one that a script creates", "[Service]\nExecStart=/usr/local/bin/extracted\n", ""},
		{"one in a shell command", "[Service]\nExecStart=/bin/sh -c \". /usr/local/bin/b.sh; true\"\n", "error a.service:2: ExecStart runs"},
		{"one in a container", "[Service]\nExecStart=podman run image /usr/local/bin/b.sh\n", ""},
		{"one that is not executable", "[Service]\nExecStart=/opt/data.sh\n", "error a.service:2: ExecStart runs /opt/data.sh, which is not executable"},
		{"an unclosed section", "[Unit]\n[Service\nExecStart=/bin/true\n", "error a.service:2: "},
		{"a line with no key", "[Service]\nExecStart=/bin/true\n  --password LEAK\n", "error a.service:3: "},
		{"a misspelt section", "[Servce]\nExecStart=/bin/true\n", "error a.service:1: has the section [Servce]"},
		{"no command", "[Service]\nExecStrat=/bin/true\n", "error a.service:0: is a service with no ExecStart"},
	} {
		expect(t, c.name, read(linttest.Tree{
			"units/a.service":              c.text,
			"bootstrap/usr/local/bin/a.sh": "cp /mnt/program /usr/local/bin/extracted\n",
			"bootstrap/opt/data.sh":        "true\n",
		}), c.want)
	}
}

func withFile(file string) string {
	return `{"ignition": {"version": "3.2.0"}, "storage": {"files": [` + file + `]}}`
}

func TestDefectsInTheConfigItself(t *testing.T) {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	if _, err := writer.Write([]byte("done\n")); err != nil || writer.Close() != nil {
		t.Fatal("cannot compress")
	}
	gzipped := `"compression": "gzip", "source": "data:;base64,` + base64.StdEncoding.EncodeToString(compressed.Bytes())

	for _, c := range []struct{ name, text, want string }{
		{"the least there can be", `{"ignition": {"version": "3.2.0"}}`, ""},
		{"spec 2", `{"ignition": {"version": "2.2.0"}, "storage": {"files": [{"filesystem": "root", "path": "/a", "mode": 420, "append": true}]}}`, ""},
		{"an empty file", "", "error bootstrap.ign:0: the file is empty"},
		{"an error page", "<html>LEAK</html>", "error bootstrap.ign:0: not a JSON object"},
		{"a Butane version", `{"ignition": {"version": "4.18.0"}}`, `error bootstrap.ign:0: ignition.version is "4.18.0"`},
		{"a version of the future", `{"ignition": {"version": "3.7.0"}}`, "warning bootstrap.ign:0: ignition.version"},
		{"a byte order mark", "\ufeff" + withFile(""), "warning bootstrap.ign:0: starts with a byte order mark"},
		{"an unknown key", `{"ignition": {"version": "3.2.0"}, "sytemd": {}}`, "warning bootstrap.ign:0: Ignition does not know the key sytemd"},
		{"a relative path", withFile(`{"path": "etc/a"}`), "error etc/a:0: Ignition rejects storage.files[0].path: path not absolute"},
		{"a wrong type", withFile(`{"path": "/a", "mode": "LEAK"}`), "error bootstrap.ign:0: Ignition rejects the config: storage.files"},
		{"bad base64", withFile(`{"path": "/a", "contents": {"source": "data:;base64,LEAK!"}}`), "error /a:0: "},
		{"a compressed script", withFile(`{"path": "/a.sh", "contents": {` + gzipped + `"}}`), "error /a.sh:1: is not valid shell"},
		{"bad gzip", withFile(`{"path": "/a", "contents": {"compression": "gzip", "source": "data:,LEAK"}}`), "error /a:0: cannot be written"},
		{"a remote script", withFile(`{"path": "/a.sh", "contents": {"source": "https://example.com/a"}}`), ""},
	} {
		expect(t, c.name, ignition.Read("bootstrap.ign", []byte(c.text)), c.want)
	}
}

func TestADamagedConfigNeverPanics(t *testing.T) {
	whole := linttest.Tree{
		"units/a.service":              "[Service]\nExecStart=/usr/local/bin/a.sh\n",
		"bootstrap/usr/local/bin/a.sh": "#!/bin/bash\nif true; then echo; fi\n",
	}.Packed()["bootstrap.ign"]
	for length := range len(whole) {
		if describe(ignition.Read("a.ign", []byte(whole[:length]))) == "" {
			t.Fatalf("the first %d bytes pass", length)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		damaged := []byte(whole)
		damaged[random.IntN(len(damaged))] = byte(' ' + random.IntN(95))
		config := ignition.Read("a.ign", damaged)
		config.Defects()
		config.Texts(strings.Clone, manifest.NewCopyFinder(nil, nil))
	}
}
