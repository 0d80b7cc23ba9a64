package main

import (
	"os"
	"testing"
)

func TestGeneratedPagesAreCurrent(t *testing.T) {
	for path, want := range pages() {
		if got, err := os.ReadFile("../../" + path); err != nil || string(got) != want {
			t.Errorf("%s is stale; run: go run ./scripts/gendocs", path)
		}
	}
}
