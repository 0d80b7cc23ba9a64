package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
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

// NewRedactor returns a function that hides each of the secrets, in each form in which a log may show it,
// and then whatever else looks like a credential.
func NewRedactor(secrets []string) func(string) string {
	var forms []string
	for _, secret := range secrets {
		forms = append(forms, formsInLogs(strings.TrimSpace(secret))...)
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
		shown, _ := Redact(replacer.Replace(text))
		return shown
	}
}

// formsInLogs returns the forms in which a log may show a secret or a part of it.
func formsInLogs(secret string) []string {
	// A bad value goes into JSON or a URL, that into an error in quotes, and the logger quotes the error.
	const maxEscapes = 3
	forms := partsOf(secret)
	seen := map[string]bool{}
	latest := forms
	for range maxEscapes {
		var next []string
		for _, form := range latest {
			for _, escaped := range escapedForms(form) {
				if escaped != form && !seen[escaped] {
					seen[escaped] = true
					next = append(next, escaped)
				}
			}
		}
		forms = append(forms, next...)
		latest = next
	}
	return append(forms, base64.StdEncoding.EncodeToString([]byte(secret)))
}

// escapedForms returns a text as it is escaped in Go, in JSON and in each part of a URL.
func escapedForms(text string) []string {
	asPath := url.URL{Path: text}
	return []string{
		withoutQuotes(strconv.Quote(text)),
		withoutQuotes(strconv.QuoteToASCII(text)),
		withoutQuotes(quoteJSON(text, true)),
		withoutQuotes(quoteJSON(text, false)),
		url.QueryEscape(text),
		url.PathEscape(text),
		asPath.EscapedPath(),
		url.User(text).String(),
	}
}

func withoutQuotes(quoted string) string { return quoted[1 : len(quoted)-1] }

func quoteJSON(text string, escapeHTML bool) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(escapeHTML)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// partsOf returns the secret, and the parts of it that a log may show alone.
func partsOf(secret string) []string {
	parts := []string{secret}
	user, password, hasColon := strings.Cut(secret, ":")
	if hasColon && !strings.ContainsAny(user, "{\" \n") {
		unescaped, _ := url.PathUnescape(password) // an empty part is too short to be used
		parts = append(parts, password, unescaped)
	}
	for _, piece := range strings.FieldsFunc(secret, isPieceSeparator) {
		if len(piece) < shortestPiece {
			continue
		}
		parts = append(parts, piece)
		if password := passwordInAuth(piece); len(password) >= shortestPiece {
			parts = append(parts, password)
		}
	}
	return parts
}

func isPieceSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`"'\{}[]:,&`, r)
}

// passwordInAuth returns the password in a pull secret's auth, which is user:password in base64. It returns "" for any other text.
func passwordInAuth(auth string) string {
	login, err := base64.StdEncoding.DecodeString(auth)
	if err != nil {
		return ""
	}
	_, password, _ := strings.Cut(string(login), ":")
	return password
}
