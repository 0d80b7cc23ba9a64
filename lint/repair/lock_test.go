package repair

import (
	"io"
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
