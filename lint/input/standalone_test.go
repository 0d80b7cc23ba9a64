package input

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

func TestOnlyWantedObjectsAndDuplicatesAreKept(t *testing.T) {
	dir := t.TempDir()
	for i := range 60 {
		text := fmt.Sprintf("{kind: Pod, metadata: {name: p%d}}\n---\n{kind: Event, metadata: {name: e, uid: u}}\n", min(i, 58))
		if i == 7 {
			text += "---\n" + machine
		}
		if i == 20 {
			text += "---\n{kind: Pod, metadata: {name: p20}}\n"
		}
		must(0, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%02d.yaml", i)), []byte(text), 0o600))
	}
	in := new(Loader).Load(Find([]string{dir}, FindOptions{})[0], "", func(o *manifest.Object) bool { return o.Kind == "Machine" })
	var kept []string
	for _, object := range in.Objects {
		kept = append(kept, object.String()+" "+strings.TrimPrefix(object.Root.Get("metadata.name").Position().Place(), dir))
	}
	want := []string{"Machine m /07.yaml:8:9", "Pod p20 /20.yaml:1:30", "Pod p20 /20.yaml:5:30"} // and not p58, which is in two files
	if diff := cmp.Diff(want, kept); diff != "" || in.Dropped.Total() != 119 {
		t.Errorf("%d were dropped\n%s", in.Dropped.Total(), diff)
	}
}
