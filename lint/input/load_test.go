package input

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	infrastructure = "{apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster}}\n"
	configMap      = "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}\n"
	failedLog      = "level=debug msg=\"OpenShift Installer 4\"\nlevel=fatal msg=\"failed to fetch Master Machines\"\n"
)

// enterTree makes the working directory a new one with some files. Contents that start with "->" make a symbolic link.
func enterTree(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, contents := range files {
		must(0, os.MkdirAll(filepath.Dir(name), 0o700))
		if target, isLink := strings.CutPrefix(contents, "->"); isLink {
			must(0, os.Symlink(target, name))
		} else {
			must(0, os.WriteFile(name, []byte(contents), 0o600))
		}
	}
}

func loadAll(paths ...string) []*Input {
	var loader Loader
	var inputs []*Input
	for _, source := range Find(paths, FindOptions{Stdin: strings.NewReader("")}) {
		inputs = append(inputs, loader.Load(source, "", KeepAll))
	}
	return inputs
}

// summarize returns a line for each object, with the reader that took it, and one with the start of each problem.
func summarize(inputs []*Input) []string {
	var lines []string
	for _, in := range inputs {
		reader := "standalone"
		if in.Kind == InstallDir {
			reader = "install " + in.Dir
		}
		for _, object := range in.Objects {
			lines = append(lines, reader+": "+object.Root.Position().File)
		}
		for _, problem := range in.Problems {
			severity := "error"
			if problem.Ignorable {
				severity = "skipped"
			}
			lines = append(lines, fmt.Sprintf("%s: %s: %.27s", severity, problem.File, problem.Message))
		}
	}
	return lines
}

func TestWhichReaderTakesEachFile(t *testing.T) {
	generation := map[string]string{"g/manifests/i.yaml": infrastructure, "g/openshift/m.yaml": machine}
	asInstallDir := []string{"install g: g/manifests/i.yaml", "install g: g/openshift/m.yaml"}
	for _, c := range []struct {
		name  string
		files map[string]string
		paths string
		want  []string
	}{
		{name: "an install directory", files: generation, paths: "g", want: asInstallDir},
		{name: "all of its subdirectories", files: generation, paths: "g/manifests g/openshift", want: asInstallDir},
		{name: "it and one of its files", files: generation, paths: "g g/openshift/m.yaml", want: asInstallDir},
		{name: "one of its subdirectories", files: generation, paths: "g/openshift", want: []string{"standalone: g/openshift/m.yaml"}},
		{
			name:  "a directory that is merely called manifests",
			files: map[string]string{"operator/manifests/c.yaml": configMap},
			paths: "operator",
			want:  []string{"standalone: operator/manifests/c.yaml"},
		},
		{
			name:  "a kustomize tree with a machine and a patch",
			files: map[string]string{"openshift/m.yaml": machine, "p.yaml": machine, "Kustomization": "patches: [{path: p.yaml}]"},
			paths: ".",
			want: []string{
				"standalone: openshift/m.yaml", "standalone: Kustomization", "skipped: Kustomization: kustomize patches (1 here) ",
			},
		},
		{
			name:  "a link to a sibling, and a loop",
			files: map[string]string{"a": "->real", "real/m.yaml": machine, "real/up": "->.."},
			paths: ".",
			want:  []string{"standalone: real/m.yaml"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			enterTree(t, c.files)
			if diff := cmp.Diff(c.want, summarize(loadAll(strings.Fields(c.paths)...))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestLostInputIsReported(t *testing.T) {
	enterTree(t, map[string]string{
		"runs/1/manifests/i.yaml":              infrastructure,
		"runs/1/openshift/m.yaml":              machine,
		"runs/2/notes.txt":                     "",
		"runs/3/" + LogName:                    failedLog,
		"runs/4/metadata.json":                 "",
		"runs/5/openshift/99_openshift-a.yaml": "",
		"runs/6/openshift/m.yaml":              machine,
		"runs/6/" + LogName:                    failedLog,
		"other/broken-machine.yaml":            machine + "  a: [",
		"other/broken-notes.yaml":              "a: [",
		"comment.yaml":                         "# nothing",
		"empty.yaml":                           "",
		"nothing/notes.txt":                    "",
	})
	want := []string{
		"install runs/1: runs/1/manifests/i.yaml",
		"install runs/1: runs/1/openshift/m.yaml",
		"error: runs/5: nothing to check: the insta",
		"install runs/6: runs/6/openshift/m.yaml",
		"error: runs/6/" + LogName + ": the installer's log ends wi",
		"error: runs/2: nothing to check: this dire",
		"error: runs/3: the installer's log ends wi",
		"error: nothing: nothing to check: the direc",
		"error: -: nothing to check: the input",
		"skipped: comment.yaml: the file contains no object",
		"error: empty.yaml: nothing to check: the input",
		"error: other/broken-machine.yaml: not valid YAML: did not fin",
		"skipped: other/broken-notes.yaml: not valid YAML: did not fin",
	}
	got := summarize(loadAll("runs", "other", "comment.yaml", "empty.yaml", "nothing", "-"))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheFateOfEachFile(t *testing.T) {
	const capiMachine = "{apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, metadata: {name: m}}"
	files := map[string]string{}
	want := map[string]Fate{}
	for _, c := range []struct {
		name, contents string
		fate           Fate
	}{
		{name: "manifests/cluster-infrastructure-02-config.yml", contents: infrastructure, fate: Installed},
		{name: "manifests/.dot.yaml", contents: configMap, fate: Installed},
		{name: "openshift/.dot.yaml", contents: configMap, fate: NeverRead},
		{name: "openshift/below/c.yaml", contents: configMap, fate: NeverRead},
		{name: "openshift/a.bu", fate: NeverRead},
		{name: "openshift/two.yaml", contents: configMap + "---\n" + configMap, fate: FirstDocumentOnly},
		{name: "openshift/list.yaml", contents: "{kind: List, items: []}", fate: HoldsList},
		{name: "openshift/template.yaml", contents: "{kind: Template, objects: []}", fate: HoldsTemplate},
		{name: "openshift/empty.yaml", fate: HoldsNoObject},
		{name: "openshift/capi.yaml", contents: capiMachine, fate: WrongDirectory},
		{name: "cluster-api/mapi.yaml", contents: machine, fate: WrongDirectory},
		{name: "manifests/same.yaml", contents: configMap, fate: Overwritten},
		{name: "openshift/same.yaml", contents: configMap, fate: Installed},
		{name: capiNamespaceFile, fate: Installed},
		{name: signingKeyName, fate: Installed},
		{name: installConfigName, contents: "baseDomain: a", fate: BesideManifests},
	} {
		files[c.name] = c.contents
		want[c.name] = c.fate
	}
	enterTree(t, files)
	got := map[string]Fate{}
	for _, file := range loadAll(".")[0].Files {
		got[file.Name] = file.Fate
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAFileThatBootstrapListsTwiceIsReadOnce(t *testing.T) {
	const file = `{"path": "/opt/openshift/manifests/a.yaml", "contents": {"source": "data:,%7BapiVersion:%20v1,kind:%20Namespace,metadata:%20%7Bname:%20NAME%7D%7D"}}`
	files := strings.Replace(file, "NAME", "first", 1) + "," + strings.Replace(file, "NAME", "last", 1)
	enterTree(t, map[string]string{"bootstrap.ign": `{"ignition": {"version": "2.2.0"}, "storage": {"files": [` + files + `]}}`})
	objects := loadAll(".")[0].Objects
	if len(objects) != 1 || objects[0].Name != "last" {
		t.Errorf("got %v, want only the last", objects)
	}
}

func TestAFileIsTheInstallersByItsOwnName(t *testing.T) {
	for file, want := range map[string]bool{
		"cluster-api/01_capi-cluster.yaml":                 true,
		"a/cluster-api/machines/10_machine_a.yaml":         true,
		"a/openshift/99_openshift-machineconfig_a.yaml":    true,
		"a/manifests/cluster-network-02-config.yml":        true,
		"a/manifests/cluster-network-03-config.yml":        false,
		"src/cluster-api/a/openshift/99-worker-kargs.yaml": false,
		"99_openshift-test/openshift/99-worker-kargs.yaml": false,
	} {
		if got := IsInstallersFile(file); got != want {
			t.Errorf("%s: got %t, want %t", file, got, want)
		}
	}
}
