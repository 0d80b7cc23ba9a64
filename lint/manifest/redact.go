package manifest

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// redacted reads as a placeholder, so a hidden value is never a match and never a mismatch.
const redacted = "<redacted>"

// Lower-case endings of the keys whose values are credentials.
var credentialKeyEndings = []string{
	"password", "passwd", "passphrase", "passwordhash", "password_hash", "secret", "token",
	"apikey", "api_key", "api-key", "secretkey", "secret_key", "secret-key", "accesskey", "access_key", "access-key",
	"accesskeyid", "access_key_id", "privatekey", "private_key", "private-key",
}

func isCredentialKey(key string) bool {
	return strings.EqualFold(key, "auth") || slices.ContainsFunc(credentialKeyEndings, func(ending string) bool {
		return hasSuffixFold(key, ending)
	})
}

func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}

// redact hides the credentials under n, in place.
func redact(n *Node) {
	if n.kind == stringKind {
		n.redactString()
		return
	}
	secret := n.isSecret()
	for _, child := range n.children {
		switch {
		case secret && (child.key == "data" || child.key == "stringData"),
			child.key == "auths", child.key == "pullSecret" && child.child("name") == nil,
			child.IsScalar() && child.kind != boolKind && n.holdsCredentialAt(child.key):
			child.walk((*Node).hide)
		default:
			redact(child)
		}
	}
}

// hideAliases hides the copies of what has been hidden. A copy has its anchor's position.
func hideAliases(documents []*Node) {
	hidden := map[[2]int32]bool{}
	for _, document := range documents {
		document.walk(func(n *Node) {
			if n.text == redacted {
				hidden[[2]int32{n.line, n.column}] = true
			}
		})
	}
	for _, document := range documents {
		document.walk(func(n *Node) {
			if n.text != redacted && hidden[[2]int32{n.line, n.column}] {
				n.hide()
			}
		})
	}
}

func (n *Node) isSecret() bool {
	if n.kind != mapKind || n.child("data") == nil && n.child("stringData") == nil {
		return false
	}
	kind := strings.ToLower(n.textOf("kind"))
	inSecretList := n.parent != nil && n.parent.parent != nil && n.parent.parent.textOf("kind") == "SecretList"
	// Keys are sorted, so a Secret that is cut short has its data and only a part of its kind.
	cutShort := n.textOf("apiVersion") == "v1" && kind == "secret"[:min(len(kind), len("secret"))]
	return kind == "secret" || inSecretList || cutShort
}

func (n *Node) holdsCredentialAt(key string) bool {
	switch key {
	case "value": // an environment variable or a parameter
		return isCredentialKey(n.textOf("name")) || isCredentialKey(n.textOf("key"))
	case "user", "username":
		return n.child("password") != nil
	}
	return isCredentialKey(key)
}

func (n *Node) hide() {
	if n.text != "" {
		n.ensureExtra().secret = n.text
		n.kind, n.text = stringKind, redacted
	}
}

func (n *Node) unredacted() string {
	if n.extra != nil && n.extra.secret != "" {
		return n.extra.secret
	}
	return n.text
}

func (n *Node) redactString() {
	if at := strings.LastIndexByte(n.text, '@'); at >= 0 && hasSuffixFold(n.key, "proxy") {
		scheme, _, found := strings.Cut(n.text[:at], "://")
		if scheme += "://"; !found {
			scheme = ""
		}
		n.ensureExtra().secret = n.text[len(scheme):at]
		n.text = scheme + redacted + n.text[at:]
		return
	}
	if !mayHoldCredential(n.text) {
		return
	}
	if looksLikeDocument(n.text) {
		if document, _ := parseEmbedded(n, n.text); document != nil {
			n.ensureExtra().embedded = document
			// Writing it out again also drops comments, where old passwords linger.
			if strings.Contains(n.text, "#") || len(document.secrets()) > 0 {
				n.text = document.YAML()
			}
			return
		}
	}
	if safe := redactText(n.text); safe != n.text {
		n.ensureExtra().secret, n.text = n.text, safe
	}
}

func looksLikeDocument(text string) bool {
	return strings.Contains(text, "\n") || strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

// mayHoldCredential spares nearly every value the patterns below.
func mayHoldCredential(text string) bool {
	if !strings.ContainsAny(text, ":=\n") {
		return false
	}
	lower := strings.ToLower(text)
	return slices.ContainsFunc([]string{"@", "data:", "pass", "secret", "token", "key", "auth"}, func(word string) bool {
		return strings.Contains(lower, word)
	})
}

type credentialPatterns struct{ userInfo, assignment, privateKey, dataURL *regexp.Regexp }

var patterns = sync.OnceValue(func() credentialPatterns {
	keys := `(?:` + strings.Join(credentialKeyEndings, "|") + `|\bauths?)`
	return credentialPatterns{
		userInfo: regexp.MustCompile(`://(?:[^\s/@:]*:\S*|[^\s/@]+)@(sha256:)?`),
		// The value runs to the end of its line, and over the indented lines of a block.
		assignment: regexp.MustCompile(`(?i)(` + keys + `(?:[ \t]*=[ \t]*|\\*"[ \t]*:[ \t]*|:[ \t]+))(?:[|>][-+]?(?:\n[ \t].*)+|\S.*)`),
		privateKey: regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)`),
		dataURL:    regexp.MustCompile(`\bdata:[\w/;=+.-]*,\S+`),
	}
})

// redactText hides what looks like a credential in free text.
func redactText(text string) string {
	p := patterns()
	text = p.privateKey.ReplaceAllString(text, redacted)
	// A MachineConfig's files may hold anything. The digest still shows that one has changed.
	text = p.dataURL.ReplaceAllStringFunc(text, func(url string) string {
		return fmt.Sprintf("data:<content %.6x>", sha256.Sum256([]byte(url)))
	})
	text = p.userInfo.ReplaceAllStringFunc(text, func(match string) string {
		if strings.HasSuffix(match, "@sha256:") { // an image, pinned by digest
			return match
		}
		return "://" + redacted + "@"
	})
	return p.assignment.ReplaceAllString(text, "${1}"+redacted)
}

// secrets lists what was hidden under n.
func (n *Node) secrets() []string {
	var found []string
	n.walk(func(n *Node) {
		if n.extra == nil {
			return
		}
		if n.extra.secret != "" {
			found = append(found, n.extra.secret)
		}
		if n.extra.embedded != nil {
			found = append(found, n.extra.embedded.secrets()...)
		}
	})
	return found
}
