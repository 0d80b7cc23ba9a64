package redact

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Shorter texts than these are too likely to be ordinary words.
const (
	shortestSecret = 3
	shortestPiece  = 8
)

// Known returns a function that hides each of the secrets, in each way that a log may spell it,
// and then whatever else looks like a credential.
func Known(secrets []string) func(string) string {
	var forms []string
	for _, secret := range secrets {
		forms = append(forms, spellings(strings.TrimSpace(secret))...)
	}
	// Longest first, so that a piece does not break up the whole.
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, form := range slices.Compact(forms) {
		if len(form) >= shortestSecret {
			pairs = append(pairs, form, Mark)
		}
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string {
		shown, _ := Text(replacer.Replace(text))
		return shown
	}
}

// spellings lists the ways in which a log may show a secret or a part of it.
func spellings(secret string) []string {
	// The installer quotes a bad value, and its logger quotes the message again.
	once := strings.Trim(strconv.Quote(secret), `"`)
	twice := strings.Trim(strconv.Quote(once), `"`)
	forms := []string{secret, once, twice, base64.StdEncoding.EncodeToString([]byte(secret))}

	if user, password, found := strings.Cut(secret, ":"); found && !strings.ContainsAny(user, "{\" \n") {
		unescaped, _ := url.PathUnescape(password)
		forms = append(forms, password, unescaped)
	}
	for _, piece := range strings.FieldsFunc(secret, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'\{}[]:,`, r) }) {
		if len(piece) < shortestPiece {
			continue
		}
		forms = append(forms, piece)
		// A pull secret's auth is user:password in base64.
		if decoded, err := base64.StdEncoding.DecodeString(piece); err == nil {
			if _, password, found := strings.Cut(string(decoded), ":"); found && len(password) >= shortestPiece {
				forms = append(forms, password)
			}
		}
	}
	return forms
}
