package secret_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/secret"
)

func TestNoVerbPrintsTheFullText(t *testing.T) {
	text := secret.Plain("password=").Append(secret.Hidden(secret.Mark, "hush")).Map(strings.ToUpper)
	inUnexportedField := struct{ text secret.Text }{text}
	printed := fmt.Sprintf("%s %v %+v %#v %v %#v", text, text, text, text, inUnexportedField, inUnexportedField)
	if strings.Contains(printed, "HUSH") {
		t.Errorf("printed %s", printed)
	}
	if text.Reveal() != "PASSWORD=HUSH" {
		t.Errorf("the full text is %q", text.Reveal())
	}
}

func TestEqualComparesTheFullText(t *testing.T) {
	one := secret.Hidden(secret.Mark, "one")
	if one.Equal(secret.Hidden(secret.Mark, "two")) {
		t.Error("two different secrets are equal")
	}
	if !one.Equal(secret.Plain("one")) {
		t.Error("a secret differs from its own text")
	}
}
