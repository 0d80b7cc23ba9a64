package secret_test

import (
	"encoding/base64"
	"slices"
	"testing"

	"github.com/manifestlint/manifestlint/lint/secret"
)

func TestIndexFindsBase64AtEachOffset(t *testing.T) {
	const password = "s3cret-w0rd"
	var index secret.Index
	index.Add(password)
	for _, prefix := range []string{"", "a", "ab"} {
		encoded := base64.StdEncoding.EncodeToString([]byte(prefix + password + " and more"))
		if found := index.Find(encoded); !slices.Contains(found, password) {
			t.Errorf("after %q: found %q", prefix, found)
		}
	}
}

func TestIndexMatchesAnOrdinaryWordOnlyWhole(t *testing.T) {
	var index secret.Index
	index.Add("Internal")
	if found := index.Find("publish: Internal"); len(found) > 0 {
		t.Errorf("found %q inside a text", found)
	}
	if !index.IsWord("Internal") {
		t.Error("the word itself is not recognised")
	}
}
