package main

import (
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	_ "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif" // for the OASIS schema in its source
	"github.com/xeipuuv/gojsonschema"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// manifestlint runs the command, and returns all that it printed.
func manifestlint(t *testing.T, wantCode int, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "manifestlint", args...).CombinedOutput()
	if code := exitCode(err); code != wantCode {
		t.Fatalf("manifestlint %q: exit code %d, want %d:\n%.3000s", args, code, wantCode, output)
	}
	return string(output)
}

func allText(dir string) string {
	var text strings.Builder
	must(0, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			text.Write(must(os.ReadFile(path)))
		}
		return err
	}))
	return text.String()
}

// plant copies a series, and replaces text in the files of it that match a pattern.
func plant(t *testing.T, series, pattern, old, replacement string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my runs")
	must(0, os.CopyFS(dir, os.DirFS(filepath.Join(fixtures, series))))
	for _, path := range must(filepath.Glob(filepath.Join(dir, pattern))) {
		must(0, os.WriteFile(path, []byte(strings.ReplaceAll(string(must(os.ReadFile(path))), old, replacement)), 0o600))
	}
	return dir
}

const hostile = `</td><img src=x onerror="document.title='pwned'">&lt;script&gt;document.title='pwned'&lt;/script&gt;]]>`

func hostileArtifacts(t *testing.T) (dir, output string) {
	t.Helper()
	runs := plant(t, "series/sound", "02/openshift/*master-machines-0*", "availabilityZone: us-east-1c",
		"availabilityZone: "+fmt.Sprintf("%q", hostile+"\x1b[2J\u009b\u202e\nerror: forged"))
	dir = t.TempDir()
	return dir, manifestlint(t, exitFindings, "check", runs, "--artifact-dir", dir)
}

func TestManifestTextStaysText(t *testing.T) {
	dir, output := hostileArtifacts(t)
	if everything := output + allText(dir); strings.ContainsAny(everything, "\x1b\u009b") || strings.Contains(output, "\u202e") || strings.Contains(output, "\nerror: forged") {
		t.Error("a control character got through")
	}
	var suites struct {
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	must(0, xml.Unmarshal(must(os.ReadFile(filepath.Join(dir, "junit_manifestlint.xml"))), &suites))
	if !strings.Contains(suites.Failures[0], hostile) {
		t.Errorf("the JUnit failure lost the text:\n%s", suites.Failures[0])
	}
}

func TestThePageIsInertInSpyglass(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	dir, _ := hostileArtifacts(t)
	page := string(must(os.ReadFile(filepath.Join(dir, "manifestlint-summary.html"))))
	// The lens escapes only quotes. The second frame shows that this harness does catch ordinary escaping.
	lens := func(page string) string {
		return `<iframe srcdoc="` + strings.ReplaceAll(page, `"`, "&quot;") + `"></iframe>`
	}
	host := `<meta charset="utf-8">` + lens(page) + `<iframe src="manifestlint-summary.html"></iframe>` + lens(html.EscapeString(hostile)) + `<pre></pre><script>
		onload = () => document.querySelector("pre").textContent = encodeURIComponent(JSON.stringify([...document.querySelectorAll("iframe")].map(frame =>
			({Live: frame.contentDocument.querySelectorAll("img, script").length, Text: frame.contentDocument.querySelector("td.differs")?.textContent ?? ""}))))
	</script>`
	must(0, os.WriteFile(filepath.Join(dir, "host.html"), []byte(host), 0o600))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--allow-file-access-from-files", "--user-data-dir=" + t.TempDir(), "--dump-dom", "file://" + filepath.Join(dir, "host.html"),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	dom := must(exec.CommandContext(t.Context(), browser, args...).Output())
	var frames []struct {
		Live int
		Text string
	}
	must(0, json.Unmarshal([]byte(must(url.PathUnescape(string(regexp.MustCompile(`<pre>(.*?)</pre>`).FindSubmatch(dom)[1])))), &frames))
	for i, frame := range frames[:2] {
		if frame.Live > 0 || !strings.Contains(frame.Text, "us-east-1c ≠ "+hostile) {
			t.Errorf("frame %d: %d live elements, and the mismatch reads %q", i, frame.Live, frame.Text)
		}
	}
	if frames[2].Live == 0 {
		t.Error("the harness does not decode entities, so it proves nothing")
	}
}

func TestSARIFIsValid(t *testing.T) {
	module := strings.TrimSpace(string(must(exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output())))
	source := string(must(os.ReadFile(filepath.Join(module, "schema.go"))))
	schema := must(gojsonschema.NewSchema(gojsonschema.NewStringLoader(source[strings.Index(source, "`")+1 : strings.LastIndex(source, "`")])))

	faulty, _ := hostileArtifacts(t)
	sound, missing := t.TempDir(), t.TempDir()
	manifestlint(t, exitOK, "check", fixtures+"/series/sound", "--artifact-dir", sound)
	manifestlint(t, exitCannotCheck, "check", "no such path", "--artifact-dir", missing)
	for dir, want := range map[string]string{faulty: `my%20runs/02/openshift/\S+master-machines-0.yaml"\s+\},\s+"region": \{\s+"startLine": \d+`, sound: `"results": \[\]`, missing: `"executionSuccessful": false`} {
		text := must(os.ReadFile(filepath.Join(dir, "manifestlint.sarif")))
		if result := must(schema.Validate(gojsonschema.NewBytesLoader(text))); !result.Valid() {
			t.Errorf("invalid SARIF: %v", result.Errors())
		}
		if !regexp.MustCompile(want).Match(text) {
			t.Errorf("the SARIF lacks %s", want)
		}
	}
}

func TestSARIFHasFingerprintsAndDoublesItsBraces(t *testing.T) {
	sarifOf := func(path, stdin string) (results []struct {
		Message             struct{ Text string }
		Locations           []json.RawMessage
		PartialFingerprints map[string]string
	}) {
		run := exec.CommandContext(t.Context(), "manifestlint", "check", "--format=sarif", path)
		run.Stdin = strings.NewReader(stdin)
		output, _ := run.Output() // it exits 1
		var log struct {
			Runs []struct{ Results json.RawMessage }
		}
		must(0, json.Unmarshal(output, &log))
		must(0, json.Unmarshal(log.Runs[0].Results, &results))
		return results
	}
	dir := plant(t, "series/sound/01", "openshift/*control-plane*", "tags:\n", "tags:\n            - {name: a, value: b}\n")
	inFiles := sarifOf(dir, "")
	if text := inFiles[0].Message.Text; !strings.Contains(text, "[{{name: a, value: b}}, {{") {
		t.Errorf("the message is %s", text)
	}
	var stream string
	for _, path := range must(filepath.Glob(dir + "/openshift/*master*")) {
		stream += "---\n" + string(must(os.ReadFile(path)))
	}
	piped := sarifOf("-", stream)
	if len(piped[0].Locations) > 0 || !strings.Contains(piped[0].Message.Text, "of standard input") {
		t.Errorf("standard input is given as %s, with the message %s", piped[0].Locations, piped[0].Message.Text)
	}
	if !maps.Equal(piped[0].PartialFingerprints, inFiles[0].PartialFingerprints) || maps.Equal(piped[0].PartialFingerprints, piped[1].PartialFingerprints) {
		t.Errorf("a fingerprint must follow its finding, and no other: %+v, %+v", inFiles, piped)
	}
}

func TestJUnitNamesNeverChange(t *testing.T) {
	names := func(wantCode int, path string) []string {
		dir := t.TempDir()
		manifestlint(t, wantCode, "check", path, "--artifact-dir", dir)
		return regexp.MustCompile(`<testcase [^>]*>`).FindAllString(string(must(os.ReadFile(filepath.Join(dir, "junit_manifestlint.xml")))), -1)
	}
	want := names(exitOK, fixtures+"/series/sound")
	if len(slices.Compact(slices.Sorted(slices.Values(want)))) != len(want) {
		t.Errorf("a name is repeated, which Spyglass may take for a flake: %q", want)
	}
	for path, code := range map[string]int{fixtures + "/series/faulty": exitFindings, fixtures + "/generations": exitFindings, "absent": exitCannotCheck} {
		if got := names(code, path); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestEvidenceGivesTheSameFindings(t *testing.T) {
	findings := func(path string, more ...string) (messages []string) {
		var result checker.Result
		must(0, json.Unmarshal([]byte(manifestlint(t, exitOK, append([]string{"check", path, "--format=json", "--fail-on=never"}, more...)...)), &result))
		for _, f := range result.Findings {
			if f.Severity == lint.Error {
				messages = append(messages, fmt.Sprint(f.Message, filepath.Base(f.File), f.Line))
			}
		}
		return messages
	}
	for _, generation := range []string{"series/faulty/01", "generations/vsphere-customised"} {
		dir := t.TempDir()
		want := findings(filepath.Join(fixtures, generation), "--artifact-dir", dir)
		if got := findings(filepath.Join(dir, "evidence/series-1/failing-"+filepath.Base(generation))); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", generation, got, want)
		}
	}
}

func TestNoCanaryOfTheCorpusIsShown(t *testing.T) {
	needShared(t)
	dir, corpus := t.TempDir(), filepath.Join(sharedDir, "corpus")
	config := filepath.Join(t.TempDir(), "nosy.yaml")
	must(0, os.WriteFile(config, []byte(`rules:
- {id: custom/values, message: m, select: 'select(.kind == "Secret") | .. | select(kind == "scalar")'}
- {id: custom/whole, message: m, select: 'select(.kind == "Secret") | (.data // .stringData) | to_json(0)'}
`), 0o600))
	shown := manifestlint(t, exitFindings, "check", corpus, "--config", config, "--verbose", "--artifact-dir", dir) + allText(dir) +
		manifestlint(t, exitFindings, "diff", corpus+"/azure-2026-08/default", corpus+"/baremetal-2026-08/default", "--verbose")
	for _, canary := range []string{"CANARY-", base64.StdEncoding.EncodeToString([]byte("CANARY"))} {
		if strings.Contains(shown, canary) || !strings.Contains(allText(corpus), canary) {
			t.Errorf("%s was shown, or is not in the corpus", canary)
		}
	}
}
