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
		shown, _ := Redact(replacer.Replace(text))
		return shown
	}
}

// spellings lists the ways in which a log may show a secret or a part of it.
func spellings(secret string) []string {
	// A bad value goes into JSON or a URL, that into an error in quotes, and the logger quotes the error.
	const mostEscapings = 3
	forms := partsOf(secret)
	seen := map[string]bool{}
	latest := forms
	for range mostEscapings {
		var escaped []string
		for _, form := range latest {
			for _, spelling := range escapings(form) {
				if spelling != form && !seen[spelling] {
					seen[spelling] = true
					escaped = append(escaped, spelling)
				}
			}
		}
		forms = append(forms, escaped...)
		latest = escaped
	}
	return append(forms, base64.StdEncoding.EncodeToString([]byte(secret)))
}

func escapings(text string) []string {
	unquoted := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	return []string{
		unquoted(strconv.Quote(text)), unquoted(strconv.QuoteToASCII(text)), unquoted(inJSON(text, true)), unquoted(inJSON(text, false)),
		url.QueryEscape(text), url.PathEscape(text), (&url.URL{Path: text}).EscapedPath(), url.User(text).String(),
	}
}

func inJSON(text string, escapeHTML bool) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(escapeHTML)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// partsOf lists the secret, and what a log may show of it alone.
func partsOf(secret string) []string {
	parts := []string{secret}
	if user, password, found := strings.Cut(secret, ":"); found && !strings.ContainsAny(user, "{\" \n") {
		unescaped, _ := url.PathUnescape(password)
		parts = append(parts, password, unescaped)
	}
	for _, piece := range strings.FieldsFunc(secret, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'\{}[]:,&`, r) }) {
		if len(piece) < shortestPiece {
			continue
		}
		parts = append(parts, piece)
		// A pull secret's auth is user:password in base64.
		if decoded, err := base64.StdEncoding.DecodeString(piece); err == nil {
			if _, password, found := strings.Cut(string(decoded), ":"); found && len(password) >= shortestPiece {
				parts = append(parts, password)
			}
		}
	}
	return parts
}
