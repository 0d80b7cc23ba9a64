package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/secret"
)

func TestKnownHidesEachPartOfASecret(t *testing.T) {
	auth := base64.StdEncoding.EncodeToString([]byte("robot:HUSHpassword"))
	pullSecret := `{"auths": {"r": {"auth": "` + auth + `", "x": "HUSH"}`
	redact := secret.NewRedactor([]string{pullSecret, "u:HUSH%21"})
	for _, form := range []string{
		pullSecret,
		strconv.Quote(pullSecret),
		strconv.Quote(strconv.Quote(pullSecret)),
		base64.StdEncoding.EncodeToString([]byte(pullSecret)),
		auth,
		"HUSHpassword",
		"HUSH!",
	} {
		got := redact("bad value " + form)
		if value := strings.TrimPrefix(got, "bad value "); strings.Trim(value, `"\`) != secret.Mark {
			t.Errorf("%s became %s", form, got)
		}
	}
}

func inJSON(t *testing.T, text string) string {
	t.Helper()
	data, err := json.Marshal(text)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestKnownHidesEachEscapedForm(t *testing.T) {
	const password = `HUSH&w0rd <"é">/+!\`
	redact := secret.NewRedactor([]string{password})
	asJSON := inJSON(t, password)
	for _, form := range []string{
		asJSON,
		strconv.Quote(asJSON),
		strconv.Quote(strconv.Quote(asJSON)),
		strconv.QuoteToASCII(password),
		inJSON(t, asJSON),
		url.QueryEscape(password),
		url.PathEscape(password),
		url.UserPassword("", password).String(),
		url.QueryEscape(asJSON),
	} {
		got := redact("bad value " + form)
		if strings.Contains(got, "HUSH") || strings.Contains(got, "w0rd") {
			t.Errorf("%s became %s", form, got)
		}
	}
}
