package input

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// describe lists the inputs that are loaded from some paths, with the first path shown as DIR.
func describe(paths ...string) string {
	var out strings.Builder
	var loader Loader
	for _, source := range Find(paths, FindOptions{}) {
		in := loader.Load(source, "", KeepAll)
		fmt.Fprintln(&out, "input", in.Dir, in.LacksManifestsDir, in.LacksOpenShiftDir, in.Log != nil)
		for _, object := range in.Objects {
			fmt.Fprintln(&out, object, object.Root.Position().Place())
		}
		for _, problem := range in.Problems {
			fmt.Fprintln(&out, problem.Kind, problem.Ignorable, problem.Error())
		}
	}
	return strings.ReplaceAll(out.String(), paths[0], "DIR")
}

func writeFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(0, os.WriteFile(path, data, 0o600))
	return path
}

func tarOf(files fs.FS) []byte {
	var packed bytes.Buffer
	writer := tar.NewWriter(&packed)
	must(0, writer.AddFS(files))
	must(0, writer.Close())
	return packed.Bytes()
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	writer := must(gzip.NewWriterLevel(&packed, gzip.BestSpeed))
	must(writer.Write(data))
	must(0, writer.Close())
	return packed.Bytes()
}

func TestAnArchiveReadsAsItsDirectoryDoes(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "runs")
	must(0, os.CopyFS(dir, os.DirFS("../../fixtures/series/fixed")))
	must(0, os.WriteFile(dir+"/01/"+LogName, []byte("level=info\n"), 0o600))
	must(0, os.WriteFile(dir+"/broken.yaml", []byte("a: ["), 0o600))
	must(0, os.MkdirAll(dir+"/__MACOSX/01/manifests", 0o700))
	must(0, os.Mkdir(dir+"/06", 0o700))
	must(0, os.Rename(dir+"/02/cluster-api", dir+"/.elsewhere"))
	must(0, os.Symlink("../.elsewhere", dir+"/02/cluster-api"))

	var zipped bytes.Buffer
	writer := zip.NewWriter(&zipped)
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		header := must(zip.FileInfoHeader(must(entry.Info())))
		header.Name = name
		content, _ := os.ReadFile(filepath.Join(dir, name))
		if target, err := os.Readlink(filepath.Join(dir, name)); err == nil {
			content = []byte(target)
		} else if entry.IsDir() {
			header.Name += "/"
		}
		if name != "." {
			must(must(writer.CreateHeader(header)).Write(content))
		}
		return nil
	}))
	must(0, writer.Close())

	want := describe(dir)
	plain := tarOf(os.DirFS(dir))
	for name, data := range map[string][]byte{
		"a.tar": plain, "a.tgz": gzipped(plain), "a.TAR.GZ": gzipped(plain), "must-gather.tar": gzipped(plain), "a.zip": zipped.Bytes(),
	} {
		if diff := cmp.Diff(want, describe(writeFile(t, name, data))); diff != "" {
			t.Errorf("%s (-directory +archive):\n%s", name, diff)
		}
	}
}

func tarWith(headers ...tar.Header) []byte {
	var packed bytes.Buffer
	writer := tar.NewWriter(&packed)
	for _, header := range headers {
		content := strings.Repeat(" ", int(header.Size))
		if header.Linkname == "" && content == "" {
			content = machine
		}
		header.Size = int64(len(content))
		must(0, writer.WriteHeader(&header))
		must(writer.Write([]byte(content)))
	}
	must(0, writer.Close())
	return packed.Bytes()
}

func zipWith(names ...string) []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, name := range names {
		entry := must(writer.Create(name))
		if strings.HasSuffix(name, ".yaml") {
			must(entry.Write([]byte(machine)))
		}
	}
	must(0, writer.Close())
	return packed.Bytes()
}

func TestATarThatIsCutAnywhereIsAnError(t *testing.T) {
	whole := tarWith(tar.Header{Name: "a.yaml"}, tar.Header{Name: "b.yaml"})
	for end := 0; end < len(whole); end += tarBlock / 4 {
		for name, data := range map[string][]byte{"a.tar": whole[:end], "a.tgz": gzipped(whole[:end])} {
			if got := describe(writeFile(t, name, data)); !strings.Contains(got, "may be corrupt or truncated") {
				t.Errorf("%s, cut after %d bytes: got\n%s", name, end, got)
			}
		}
	}
}

func TestOddAndBrokenArchives(t *testing.T) {
	outside := writeFile(t, "outside.yaml", []byte(machine))
	hardLink := tar.Header{Name: "a/d.yaml", Typeflag: tar.TypeLink, Linkname: "b/c.yaml"}
	linkOut := tar.Header{Name: "a.yaml", Typeflag: tar.TypeSymlink, Linkname: outside}
	large := tar.Header{Name: "a.yaml", Size: maxFileBytes + 100}
	joined := append(tarWith(tar.Header{Name: "a.yaml"}), tarWith(tar.Header{Name: "b.yaml"})...)
	valid := gzipped(tarWith(tar.Header{Name: "a.yaml"}))
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"up.tar", tarWith(tar.Header{Name: "../../a.yaml"}), "Machine m DIR/a.yaml:1:1"},
		{"hard.tar", tarWith(tar.Header{Name: "./.a"}, tar.Header{Name: "b/c.yaml"}, hardLink), "Machine m DIR/b/c.yaml"},
		{"out.tar", tarWith(linkOut), "DIR/a.yaml: cannot read: the link points outside the archive"},
		{"loop.tar", tarWith(tar.Header{Name: "a.yaml", Typeflag: tar.TypeSymlink, Linkname: "a.yaml"}), "too many levels of links"},
		{"updated.tar", tarWith(tar.Header{Name: "a.yaml", Size: 1}, tar.Header{Name: "./a.yaml"}), "Machine m DIR/a.yaml:1:1"},
		{"joined.tar", joined, "DIR/a.yaml:1:1\nMachine m DIR/b.yaml"},
		{"windows.zip", zipWith(`g\`, `g\openshift\a.yaml`), "Machine m DIR/g/openshift/a.yaml:1:1"},
		{"a.tar.xz", nil, "read false DIR: this is an archive in xz format"},
		{"misnamed.tgz", []byte("\x28\xb5\x2f\xfd"), "read false DIR: this is an archive in zstd format"},
		{"unnamed", []byte("BZh91AY&SY"), "this is an archive in bzip2 format"},
		{"large.tgz", gzipped(tarWith(large)), "limit true DIR/a.yaml: the file exceeds the size limit"},
		{"cut.tgz", valid[:len(valid)-4], "read false DIR: cannot read the archive, which may be corrupt or truncated"},
		{"text.zip", []byte(machine), "read false DIR: cannot read the archive"},
		{"empty.tar", tarWith(), "read false DIR: nothing to check"},
		{"download", valid, "parse false DIR: the input is compressed or an archive; unpack it"},
	} {
		if got := describe(writeFile(t, c.name, c.data)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got\n%swant %s", c.name, got, c.want)
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(tarWith(tar.Header{Name: "a/openshift/m.yaml"}, tar.Header{Name: "a/manifests", Typeflag: tar.TypeSymlink, Linkname: "openshift"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"a.tar", "a.zip"} {
			path := writeFile(t, name, data)
			loaded := describe(path) // loading must not panic
			found := 0
			for _, source := range Find([]string{path}, FindOptions{}) {
				found += len(source.files) + len(source.problems)
			}
			if found == 0 {
				t.Errorf("%s has no file and no problem:\n%s", name, loaded)
			}
		}
	})
}
