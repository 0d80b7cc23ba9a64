package main

import (
	"os"
	"testing"
)

func TestGeneratedPagesAreCurrent(t *testing.T) {
	for path, want := range pages() {
		got, err := os.ReadFile("../../" + path)
		if err != nil || string(got) != want {
			t.Errorf("%s is stale; run: go run ./scripts/gendocs", path)
		}
	}
}
