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

// checkToArtifacts runs check on a path, and returns the artifact directory.
func checkToArtifacts(t *testing.T, wantCode int, path string) string {
	t.Helper()
	dir := t.TempDir()
	manifestlint(t, wantCode, "check", path, "--artifact-dir", dir)
	return dir
}

func textOf(path ...string) string {
	return string(must(os.ReadFile(filepath.Join(path...))))
}

// allText returns the text of every file below a directory.
func allText(dir string) string {
	var text strings.Builder
	must(0, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			text.WriteString(textOf(path))
		}
		return err
	}))
	return text.String()
}

// editedCopy copies a fixture, and replaces text in those of its files that match a pattern.
func editedCopy(t *testing.T, fixture, pattern, old, replacement string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my runs")
	must(0, os.CopyFS(dir, os.DirFS(filepath.Join(fixtures, fixture))))
	for _, path := range must(filepath.Glob(filepath.Join(dir, pattern))) {
		edited := strings.ReplaceAll(textOf(path), old, replacement)
		must(0, os.WriteFile(path, []byte(edited), 0o600))
	}
	return dir
}

const hostile = `</td><img src=x onerror="document.title='pwned'">&lt;script&gt;document.title='pwned'&lt;/script&gt;]]>`

// hostileArtifacts checks a series in which a zone is named with markup and control characters.
// It returns the artifact directory, and what was printed.
func hostileArtifacts(t *testing.T) (dir, output string) {
	t.Helper()
	zone := fmt.Sprintf("availabilityZone: %q", hostile+"\x1b[2J\u009b\u202e\nerror: forged")
	runs := editedCopy(t, "series/sound", "02/openshift/*master-machines-0*", "availabilityZone: us-east-1c", zone)
	dir = t.TempDir()
	return dir, manifestlint(t, exitFindings, "check", runs, "--artifact-dir", dir)
}

func TestManifestTextStaysText(t *testing.T) {
	dir, output := hostileArtifacts(t)
	if strings.ContainsAny(allText(dir), "\x1b\u009b") {
		t.Error("a control character got into an artifact")
	}
	if strings.ContainsAny(output, "\x1b\u009b\u202e") || strings.Contains(output, "\nerror: forged") {
		t.Error("a control character got into the output")
	}
	var suites struct {
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	must(0, xml.Unmarshal([]byte(textOf(dir, "junit_manifestlint.xml")), &suites))
	if !strings.Contains(suites.Failures[0], hostile) {
		t.Errorf("the JUnit failure lost the text:\n%s", suites.Failures[0])
	}
}

// A frame is what a browser made of one iframe.
type frame struct {
	// LiveElements counts the images and scripts.
	LiveElements int
	// Mismatch is the text of the first red cell of a grid.
	Mismatch string
}

// describeFrames is the end of a page. It writes a list of frames into its pre element.
const describeFrames = `<pre></pre><script>
	onload = () => {
		const frames = [...document.querySelectorAll("iframe")].map(frame => ({
			LiveElements: frame.contentDocument.querySelectorAll("img, script").length,
			Mismatch: frame.contentDocument.querySelector("td.differs")?.textContent ?? "",
		}))
		document.querySelector("pre").textContent = encodeURIComponent(JSON.stringify(frames))
	}
</script>`

// spyglassFrame embeds a page as Spyglass does, which escapes only quotes.
func spyglassFrame(page string) string {
	return `<iframe srcdoc="` + strings.ReplaceAll(page, `"`, "&quot;") + `"></iframe>`
}

// loadFrames writes a page of iframes into a directory, and opens it in a browser.
func loadFrames(t *testing.T, browser, dir string, iframes ...string) []frame {
	t.Helper()
	path := filepath.Join(dir, "host.html")
	page := `<meta charset="utf-8">` + strings.Join(iframes, "") + describeFrames
	must(0, os.WriteFile(path, []byte(page), 0o600))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--allow-file-access-from-files", "--user-data-dir=" + t.TempDir(), "--dump-dom", "file://" + path,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	dom := must(exec.CommandContext(t.Context(), browser, args...).Output())
	encoded := regexp.MustCompile(`<pre>(.*?)</pre>`).FindSubmatch(dom)[1]
	decoded := must(url.PathUnescape(string(encoded)))
	var frames []frame
	must(0, json.Unmarshal([]byte(decoded), &frames))
	return frames
}

func TestThePageIsInertInSpyglass(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	dir, _ := hostileArtifacts(t)
	frames := loadFrames(t, browser, dir,
		spyglassFrame(textOf(dir, "manifestlint-summary.html")),
		`<iframe src="manifestlint-summary.html"></iframe>`,
		spyglassFrame(html.EscapeString(hostile)), // shows that this test catches ordinary escaping
	)
	for i, frame := range frames[:2] {
		if frame.LiveElements > 0 || !strings.Contains(frame.Mismatch, "us-east-1c ≠ "+hostile) {
			t.Errorf("frame %d: %d live elements, and the mismatch reads %q", i, frame.LiveElements, frame.Mismatch)
		}
	}
	if frames[2].LiveElements == 0 {
		t.Error("the test does not decode entities, so it proves nothing")
	}
}

// sarifSchema returns the OASIS schema, which the source of go-sarif holds in a raw string.
func sarifSchema(t *testing.T) *gojsonschema.Schema {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif")
	dir := strings.TrimSpace(string(must(list.Output())))
	source := textOf(dir, "schema.go")
	schema := source[strings.Index(source, "`")+1 : strings.LastIndex(source, "`")]
	return must(gojsonschema.NewSchema(gojsonschema.NewStringLoader(schema)))
}

func TestSARIFIsValid(t *testing.T) {
	schema := sarifSchema(t)
	failed, _ := hostileArtifacts(t)
	passed := checkToArtifacts(t, exitOK, fixtures+"/series/sound")
	unchecked := checkToArtifacts(t, exitCannotCheck, "no such path")
	patterns := map[string]string{
		failed:    `my%20runs/02/openshift/\S+master-machines-0.yaml"\s+\},\s+"region": \{\s+"startLine": \d+`,
		passed:    `"results": \[\]`,
		unchecked: `"executionSuccessful": false`,
	}
	for dir, pattern := range patterns {
		text := textOf(dir, "manifestlint.sarif")
		result := must(schema.Validate(gojsonschema.NewStringLoader(text)))
		if !result.Valid() {
			t.Errorf("invalid SARIF: %v", result.Errors())
		}
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("the SARIF lacks %s", pattern)
		}
	}
}

type sarifResult struct {
	Message             struct{ Text string }
	Locations           []json.RawMessage
	PartialFingerprints map[string]string
}

func sarifResults(t *testing.T, path, stdin string) []sarifResult {
	t.Helper()
	run := exec.CommandContext(t.Context(), "manifestlint", "check", "--format=sarif", "--fail-on=never", path)
	run.Stdin = strings.NewReader(stdin)
	var log struct {
		Runs []struct{ Results []sarifResult }
	}
	must(0, json.Unmarshal(must(run.Output()), &log))
	return log.Runs[0].Results
}

func TestSARIFHasFingerprintsAndDoublesItsBraces(t *testing.T) {
	dir := editedCopy(t, "series/sound/01", "openshift/*control-plane*", "tags:\n", "tags:\n            - {name: a, value: b}\n")
	inFiles := sarifResults(t, dir, "")
	if text := inFiles[0].Message.Text; !strings.Contains(text, "[{{name: a, value: b}}, {{") {
		t.Errorf("the message is %s", text)
	}
	var stream string
	for _, path := range must(filepath.Glob(dir + "/openshift/*master*")) {
		stream += "---\n" + textOf(path)
	}
	piped := sarifResults(t, "-", stream)
	if len(piped[0].Locations) != 1 || !strings.Contains(string(piped[0].Locations[0]), `"uri": "stdin"`) {
		t.Errorf("standard input is given as %s", piped[0].Locations)
	}
	if !maps.Equal(piped[0].PartialFingerprints, inFiles[0].PartialFingerprints) {
		t.Errorf("one finding has two fingerprints: %+v, %+v", inFiles[0], piped[0])
	}
	if maps.Equal(piped[0].PartialFingerprints, piped[1].PartialFingerprints) {
		t.Errorf("two findings have one fingerprint: %+v", piped)
	}
}

// junitCaseTags runs check on a path, and returns the opening tag of each JUnit case.
func junitCaseTags(t *testing.T, wantCode int, path string) []string {
	t.Helper()
	junit := textOf(checkToArtifacts(t, wantCode, path), "junit_manifestlint.xml")
	return regexp.MustCompile(`<testcase [^>]*>`).FindAllString(junit, -1)
}

func TestJUnitNamesNeverChange(t *testing.T) {
	want := junitCaseTags(t, exitOK, fixtures+"/series/sound")
	if len(want) == 0 {
		t.Fatal("there are no cases")
	}
	for i, tag := range want {
		if slices.Contains(want[:i], tag) {
			t.Errorf("%s is repeated, which Spyglass may take for a flake", tag)
		}
	}
	exitCodes := map[string]int{fixtures + "/series/faulty": exitFindings, fixtures + "/generations": exitFindings, "absent": exitCannotCheck}
	for path, code := range exitCodes {
		if got := junitCaseTags(t, code, path); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

// errorsOfCheck runs check, and returns the message, file name and line of each error.
func errorsOfCheck(t *testing.T, args ...string) []string {
	t.Helper()
	output := manifestlint(t, exitOK, slices.Concat([]string{"check", "--format=json", "--fail-on=never"}, args)...)
	var result checker.Result
	must(0, json.Unmarshal([]byte(output), &result))
	var found []string
	for _, f := range result.Findings {
		if f.Severity == lint.Error {
			found = append(found, fmt.Sprint(f.Message, filepath.Base(f.File), f.Line))
		}
	}
	return found
}

func TestEvidenceHasTheSameFindings(t *testing.T) {
	for _, generation := range []string{"series/faulty/01", "generations/vsphere-customised"} {
		dir := t.TempDir()
		want := errorsOfCheck(t, filepath.Join(fixtures, generation), "--artifact-dir", dir)
		got := errorsOfCheck(t, filepath.Join(dir, "evidence/series-1/failing-"+filepath.Base(generation)))
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", generation, got, want)
		}
	}
}

// rulesOnSecrets are custom rules that try to print every value of every Secret.
const rulesOnSecrets = `rules:
- {id: custom/values, message: m, select: 'select(.kind == "Secret") | .. | select(kind == "scalar")'}
- {id: custom/whole, message: m, select: 'select(.kind == "Secret") | (.data // .stringData) | to_json(0)'}
`

func TestNoCanaryOfTheCorpusIsShown(t *testing.T) {
	needShared(t)
	corpus := filepath.Join(sharedDir, "corpus")
	config := filepath.Join(t.TempDir(), "config.yaml")
	must(0, os.WriteFile(config, []byte(rulesOnSecrets), 0o600))

	dir := t.TempDir()
	shown := manifestlint(t, exitFindings, "check", corpus, "--config", config, "--verbose", "--artifact-dir", dir)
	shown += allText(dir)
	shown += manifestlint(t, exitFindings, "diff", corpus+"/azure-2026-08/default", corpus+"/baremetal-2026-08/default", "--verbose")

	input := allText(corpus)
	for _, canary := range []string{"CANARY-", base64.StdEncoding.EncodeToString([]byte("CANARY"))} {
		if !strings.Contains(input, canary) {
			t.Errorf("%s is not in the corpus", canary)
		}
		if strings.Contains(shown, canary) {
			t.Errorf("%s was shown", canary)
		}
	}
}
