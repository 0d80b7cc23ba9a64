package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/baseline"
	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
	"github.com/manifestlint/manifestlint/lint/knownbug"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

const (
	registry  = "../../scripts/prow/step-registry/manifestlint/"
	knownBugs = "../../scripts/prow/known-faults.yaml"
)

// A pod is a directory that an arbitrary user can work in, as a step's container is.
type pod struct{ dir string }

func newPod(t *testing.T) pod {
	t.Helper()
	p := pod{dir: must(os.MkdirTemp("", "pod"))} // t.TempDir is private to its owner
	t.Cleanup(func() { must(0, os.RemoveAll(p.dir)) })
	for _, dir := range []string{".", "bin", "tmp", "turns", "artifacts", "profile"} {
		must(0, os.MkdirAll(p.path(dir), 0o777))
		must(0, os.Chmod(p.path(dir), 0o777))
	}
	must(0, os.WriteFile(p.path("bin/manifestlint"), must(os.ReadFile(must(os.Executable()))), 0o755))
	must(0, os.Symlink("manifestlint", p.path("bin/openshift-install")))
	must(0, os.CopyFS(p.path("fixtures"), os.DirFS(fixtures)))
	return p
}

func (p pod) path(name string) string { return filepath.Join(p.dir, name) }

func (p pod) read(name string) string { return string(must(os.ReadFile(p.path(name)))) }

// runStep runs the script as ci-operator does: as text for bash -c, with no terminal.
func (p pod) runStep(t *testing.T, step string, env ...string) (output string, code int) {
	t.Helper()
	script := "set -eu\n" + string(must(os.ReadFile(registry+step+"/manifestlint-"+step+"-commands.sh")))
	command := exec.CommandContext(t.Context(), "/bin/bash", "-c", script)
	command.Dir = p.dir
	command.Env = append([]string{
		"PATH=" + p.path("bin") + ":/usr/bin:/bin", "HOME=/nonexistent", "TMPDIR=" + p.path("tmp"), "ARTIFACT_DIR=" + p.path("artifacts"),
		"NAMESPACE=ci-op-1a2b3c4d", "UNIQUE_HASH=5e6f7", "FAKE_TURNS=" + p.path("turns"), "GORACE=" + os.Getenv("GORACE"),
	}, env...)
	if os.Geteuid() == 0 {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 54321, Gid: 54321}}
	}
	text, err := command.CombinedOutput()
	return string(text), exitCode(err)
}

func TestTheProwStep(t *testing.T) {
	p := newPod(t)
	pullSecret := "{\n  \"auths\": {\"registry.example.com\": {\"auth\": \"HUSH$(it's)secret\"}}\n}"
	profile := map[string]string{"pull-secret": pullSecret, "ssh-publickey": "ssh-ed25519 AAAA ci: #1\n", ".awscred": "[default]\n"}
	for name, text := range profile {
		must(0, os.WriteFile(p.path("profile/"+name), []byte(text), 0o644))
	}
	output, code := p.runStep(t, "repeat", "CLUSTER_PROFILE_DIR="+p.path("profile"), "LEASED_RESOURCE=us-east-2",
		"FAKE_FROM="+p.path("fixtures/series/faulty"))
	if code != exitFindings || !strings.Contains(output, "error: zone-mismatch in 5 of 10") {
		t.Fatalf("exit code %d:\n%s", code, output)
	}
	config := must(manifest.ParseSettings("config", []byte(p.read("turns/9/config"))))
	for path, want := range map[string]string{
		"metadata.name": "ci-op-1a2b3c4d-5e6f7", "platform.aws.region": "us-east-2", "pullSecret": pullSecret,
		"sshKey": "ssh-ed25519 AAAA ci: #1",
	} {
		if got := strings.TrimSpace(config.Get(path).Text()); got != want {
			t.Errorf("the install-config's %s is %q, want %q", path, got, want)
		}
	}
	if !strings.Contains(p.read("turns/9/env"), "AWS_SHARED_CREDENTIALS_FILE="+p.path("profile/.awscred")) {
		t.Error("the installer did not get the profile's credentials")
	}
	if junit := p.read("artifacts/junit_manifestlint.xml"); !strings.Contains(junit, `name="aws-default: zone-mismatch"`) {
		t.Errorf("the JUnit file lacks the case:\n%s", junit)
	}
	if everything := output + allText(p.path("artifacts")); strings.Contains(everything, "HUSH") {
		t.Error("the pull secret was shown")
	}
}

func TestAnOfflineJobNeedsNoProfile(t *testing.T) {
	p := newPod(t)
	output, code := p.runStep(t, "repeat", "MANIFESTLINT_OFFLINE=true", "MANIFESTLINT_ROUNDS=2",
		"FAKE_FROM="+p.path("fixtures/series/sound"),
		"MANIFESTLINT_EXTRA_CONFIGS="+p.path("fixtures/install-configs/*-zones.yaml"))
	if code != exitOK || strings.Count(output, "offline, against a mock") != 3 {
		t.Errorf("exit code %d:\n%s", code, output)
	}
}

func TestTheProwStepNeverPassesUnchecked(t *testing.T) {
	p := newPod(t)
	output, code := p.runStep(t, "repeat", "MANIFESTLINT_OFFLINE=true", "FAKE_FROM="+p.path("fixtures/series/sound"), "FAKE_PLAN=nothing")
	if code != exitInstaller {
		t.Errorf("with no manifests, exit code %d:\n%s", code, output)
	}
	output, code = p.runStep(t, "repeat")
	if code == exitOK || !strings.Contains(output, "needs an AWS cluster_profile") {
		t.Errorf("with no profile, exit code %d:\n%s", code, output)
	}
}

func TestEachStepDeclaresItsParameters(t *testing.T) {
	for step, job := range map[string]string{"repeat": "periodic", "rehearse": "presubmit", "hunt": "hunt"} {
		ref := must(manifest.ParseSettings("ref", must(os.ReadFile(registry+step+"/manifestlint-"+step+"-ref.yaml")))).Key("ref")
		script := string(must(os.ReadFile(registry + step + "/" + ref.Key("commands").Text())))
		var declared []string
		for _, parameter := range ref.Key("env").Items() {
			declared = append(declared, parameter.Key("name").Text())
			if use := "${" + parameter.Key("name").Text() + ":-" + parameter.Key("default").Text() + "}"; !strings.Contains(script, use) {
				t.Errorf("the script of %s does not use %s", step, use)
			}
		}
		// A job's value reaches only the steps that declare its name.
		for _, variable := range variablesOf("../../scripts/prow/jobs/" + job + ".yaml") {
			if !slices.Contains(declared, variable.Name()) {
				t.Errorf("the %s job sets %s, which the step does not declare", job, variable.Name())
			}
		}
	}
}

func variablesOf(job string) (variables []*manifest.Node) {
	for _, test := range must(manifest.ParseSettings(job, must(os.ReadFile(job)))).Key("tests").Items() {
		variables = append(variables, test.Get("steps.env").Children()...)
	}
	return variables
}

func TestThePeriodicJobRunsTheWholeMatrixThroughIgnition(t *testing.T) {
	var values []string
	for _, variable := range variablesOf("../../scripts/prow/jobs/periodic.yaml") {
		values = append(values, variable.Text())
	}
	if !slices.Equal(values, []string{"all", "ignition"}) {
		t.Errorf("the jobs set %v", values)
	}
}

func TestEachEntryOfTheShippedBaselineIsAKnownBug(t *testing.T) {
	file := must(baseline.Parse(must(os.ReadFile(knownBugs))))
	if len(file.Entries) == 0 {
		t.Fatal("the baseline is empty")
	}
	for _, entry := range file.Entries {
		platform, _, _ := strings.Cut(entry.Series, "-")
		if _, err := matrix.Select([]string{entry.Series}); err != nil {
			t.Error(err)
		}
		isKnown := false
		for _, bug := range knownbug.Candidates(platform, release.Exactly(release.Newest())) {
			if bug.ID == entry.KnownBug {
				isKnown = true
			}
		}
		if !isKnown {
			t.Errorf("the table of known bugs has no row %q, for %s in %s", entry.KnownBug, entry.Rule, entry.Series)
		}
	}
}

func TestAMatrixJobIsRedOnlyForWhatLastNightsArtifactLacks(t *testing.T) {
	p := newPod(t)
	env := []string{"MANIFESTLINT_MATRIX=external-plain", "MANIFESTLINT_ROUNDS=10", "FAKE_FROM=" + p.path("fixtures/series/faulty")}
	output, code := p.runStep(t, "repeat", append(env, "JOB_NAME=periodic-ci-openshift-installer-release-4.99-matrix")...)
	if code != exitFindings || !strings.Contains(output, "There is no /usr/share/manifestlint/known-faults-4.99.yaml") {
		t.Errorf("with no baseline, exit code %d:\n%s", code, output)
	}
	must(0, os.WriteFile(p.path("last-night.yaml"), []byte(p.read("artifacts/manifestlint-baseline.yaml")), 0o644))
	output, code = p.runStep(t, "repeat", append(env, "MANIFESTLINT_BASELINE="+p.path("last-night.yaml"))...)
	if code != exitOK || !strings.Contains(output, "known: zone-mismatch") {
		t.Errorf("with last night's baseline, exit code %d:\n%s", code, output)
	}
}

func TestAHuntJobIsRedOnlyForSomethingNew(t *testing.T) {
	const ignored = "series: {gcp: {ignore: [{rule: setting-not-applied, subject: inert, reason: known}]}}"
	for known, want := range map[string]int{"": exitFindings, ignored: exitOK} {
		p := newPod(t)
		must(0, os.WriteFile(p.path("known.yaml"), []byte(known), 0o644))
		must(0, os.CopyFS(p.path("from/01"), os.DirFS(fixtures+"/generations/gcp-default")))
		output, code := p.runStep(t, "hunt", "MANIFESTLINT_KNOWN_FAULTS="+p.path("known.yaml"),
			"FAKE_FROM="+p.path("from"), "FAKE_PLAN=settings", "FAKE_SETTINGS=inert")
		if code != want || !strings.Contains(p.read("artifacts/junit_manifestlint.xml"), "gcp: pool setting inert is applied") {
			t.Errorf("with %q known, exit code %d:\n%s", known, code, output)
		}
	}
}

func TestThePresubmitsImageIsNeverPromoted(t *testing.T) {
	job := must(manifest.ParseSettings("job", must(os.ReadFile("../../scripts/prow/jobs/presubmit.yaml"))))
	if image := job.Get("images.items[0]"); image.Key("to").Text() != "manifestlint" || image.Key("optional").Text() != "true" {
		t.Errorf("ci-operator wants the image under images.items, and promotes it unless it is optional:\n%s", job.Key("images").YAML())
	}
}

// fakeOC has the fake installer for its release. Like oc, it extracts a file without its mode.
const fakeOC = `#!/bin/sh
case "$*" in
"registry login --to "*) test -z "$KUBECONFIG" && touch "$4" ;;
"image extract registry.example.com/stable-initial@sha256:1 --registry-config "*" --path /usr/bin/openshift-install:"*)
  test -e "$5" && printf '#!/bin/sh\nFAKE_FROM=$RELEASED exec openshift-install "$@"\n' >"${7#*:}/openshift-install" ;;
*) exit 1 ;;
esac
`

func TestThePresubmitFailsForWhatAPullRequestBreaks(t *testing.T) {
	for name, c := range map[string]struct{ edit, want string }{
		"nothing": {
			edit: "true",
			want: "passed: 0 regressions",
		},
		"a setting that one layer lost": {
			edit: `sed -i '/iamInstanceProfile/d' cluster-api/machines/*master*`,
			want: "regressions\n  error: field-mismatch",
		},
		"no ControlPlaneMachineSet": {
			edit: "rm openshift/*control-plane-machine-set*",
			want: "regressions\n  error: layer-missing",
		},
		"a field that is gone": {
			edit: `sed -i '/^  region:/d' cluster-api/02_infra-cluster.yaml`,
			want: "spec.region is gone or empty",
		},
		"an object that the pull request removes on purpose": {
			edit: `rm manifests/cluster-scheduler*; echo 'ignore: [{rule: output-removed, subject: Scheduler cluster, reason: unused}]' >../../.manifestlint.yaml`,
			want: "passed: 0 regressions",
		},
		"a field in Cluster API alone": {
			edit: `sed -i 's/^  instanceType: .*/&\n  turboMode: enabled/' cluster-api/machines/10_inframachine*master*`,
			want: "no similar field was added to Machine API or the ControlPlaneMachineSet",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPod(t)
			must(0, os.WriteFile(p.path("bin/oc"), []byte(fakeOC), 0o755))
			for _, side := range []string{"released", "proposed"} {
				must(0, os.CopyFS(p.path(side+"/01"), os.DirFS(fixtures+"/generations/aws-default")))
			}
			script := strings.Replace(c.edit, "sed -i", "sed -i.old", 1) + "; rm -f cluster-api/machines/*.old"
			edit := exec.CommandContext(t.Context(), "sh", "-ec", script)
			edit.Dir = p.path("proposed/01")
			must(0, edit.Run())

			output, code := p.runStep(t, "rehearse", "MANIFESTLINT_MATRIX=aws-plain", "KUBECONFIG=/no/cluster",
				"BASE_INSTALLER_IMAGE=registry.example.com/stable-initial@sha256:1",
				"RELEASED="+p.path("released"), "FAKE_FROM="+p.path("proposed"))
			wantCode := exitFindings
			if strings.HasPrefix(c.want, "passed") {
				wantCode = exitOK
			}
			if code != wantCode || !strings.Contains(output, c.want) {
				t.Errorf("exit code %d:\n%s", code, output)
			}
		})
	}
}
