package secret

import (
	"bytes"
	"encoding/pem"
	"regexp"
	"strings"
	"sync"
)

// patterns returns the patterns of [Redact], in each of which the first group is the credential.
// They are large, so they are compiled only when a value needs them.
var patterns = sync.OnceValue(compilePatterns)

func compilePatterns() []*regexp.Regexp {
	key := `(?:` + strings.Join(keySuffixes, "|") + `|\bauths?)`
	assigns := `(?:[ \t]*=[ \t]*|\\*"[ \t]*:[ \t]*|:[ \t]+)`
	return []*regexp.Regexp{
		regexp.MustCompile(`(?s)(-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|$))`),
		// A MachineConfig's files may hold anything, and their base64 may be wrapped over lines.
		regexp.MustCompile(`\bdata:([\w/;=+.-]*;base64,\s*\S+(?:\s+[\w+/=]+(?:$|\b=*))*|[\w/;=+.-]*,\S+)`),
		// A URL's query may be a signature. The first form is a disk image's checksum.
		regexp.MustCompile(`://[^\s?"']*\?sha256=[[:xdigit:]]*(?:$|[\s"'])|://[^\s?"']*\?([^\s"']+)`),
		// A URL's user and password. The first form is an image that is pinned by its digest.
		regexp.MustCompile(`://[^\s@]*@sha256:|://([^\s/@:]*:\S*|[^\s/@]+)@`),
		// The value runs to the end of its line, and over the indented lines of a block.
		regexp.MustCompile(`(?i)` + key + assigns + `([|>][-+]?(?:\n[ \t].*)+|\S.*)`),
	}
}

// telltales are the texts, in lower case, without one of which no pattern matches.
var telltales = []string{"@", "?", "psk", "data:", "pass", "secret", "token", "key", "auth"}

// MayHoldCredential reports whether [Redact] could find something in a text. It is a quick test, and is false for nearly every value.
func MayHoldCredential(text string) bool {
	if !strings.ContainsAny(text, ":=\n") || isCertificate(text) {
		return false
	}
	lower := strings.ToLower(text)
	for _, telltale := range telltales {
		if strings.Contains(lower, telltale) {
			return true
		}
	}
	return false
}

// isCertificate reports whether a text is one certificate and nothing else. Its base64 often has a word such as "key" by chance.
func isCertificate(text string) bool {
	if !strings.HasPrefix(text, "-----BEGIN CERTIFICATE-----") || strings.Count(text, "-----BEGIN") > 1 {
		return false
	}
	block, rest := pem.Decode([]byte(text))
	return block != nil && block.Type == "CERTIFICATE" && len(block.Headers) == 0 && len(bytes.TrimSpace(rest)) == 0
}

// Redact hides what looks like a credential in free text, and lists what it hid.
func Redact(text string) (shown string, hidden []string) {
	for _, pattern := range patterns() {
		var out strings.Builder
		copied := 0
		for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
			start := match[2]
			end := match[3]
			if start < 0 { // the pattern matched one of its harmless forms
				continue
			}
			hidden = append(hidden, text[start:end])
			out.WriteString(text[copied:start] + Mark)
			copied = end
		}
		text = out.String() + text[copied:]
	}
	return text, hidden
}

// RedactProxy hides the user and password of a proxy's address, which may lack its scheme, and may hold
// characters that a URL should escape. The last result is false if the key or the value is another kind.
func RedactProxy(key, address string) (shown, hidden string, found bool) {
	at := strings.LastIndexByte(address, '@')
	if at < 0 || !hasSuffixFold(key, "proxy") {
		return "", "", false
	}
	start := 0
	if scheme, _, hasScheme := strings.Cut(address[:at], "://"); hasScheme {
		start = len(scheme + "://")
	}
	return address[:start] + Mark + address[at:], address[start:at], true
}
