package repair

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

// signalWriter closes a channel when it is written to.
type signalWriter chan struct{}

func (w signalWriter) Write(text []byte) (int, error) {
	close(w)
	return len(text), nil
}

func TestASecondRunWaitsForTheFirst(t *testing.T) {
	dir := t.TempDir()
	unlock, err := Lock(dir, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	waiting := make(signalWriter)
	locked := make(chan error)
	go func() {
		unlockSecond, err := Lock(filepath.Join(dir, "openshift"), waiting)
		if err == nil {
			unlockSecond()
		}
		locked <- err
	}()
	select {
	case <-waiting:
	case err := <-locked:
		t.Fatalf("the second run did not wait: %v", err)
	}
	unlock()
	if err := <-locked; err != nil {
		t.Error(err)
	}
}

func TestEveryPathToAGenerationHasOneLock(t *testing.T) {
	series := t.TempDir()
	generation := filepath.Join(series, "01")
	if err := os.CopyFS(generation, os.DirFS("../../fixtures/generations/aws-default")); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{series, generation, generation + "/openshift", generation + "/cluster-api/machines/"} {
		if got, err := installDirOf(path); got != generation || err != nil {
			t.Errorf("%s locks %s: %v", path, got, err)
		}
	}
}
