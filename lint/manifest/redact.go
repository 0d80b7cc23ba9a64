package manifest

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// Redacted is the text that replaces a credential.
const Redacted = secret.Mark

// NewRedactor returns a function that makes a program's output safe to show. It hides whatever
// looks like a credential, each credential in the objects, and each of the further secrets.
func NewRedactor(objects []*Object, secrets ...string) func(string) string {
	for _, object := range objects {
		secrets = append(secrets, object.Root.secrets()...)
	}
	return secret.Known(secrets)
}

// redactDocuments hides the credentials of one file, in place.
func redactDocuments(documents []*Node) {
	hasAliases := false
	for _, document := range documents {
		document.redact()
		document.walk(func(n *Node) { hasAliases = hasAliases || n.aliased })
	}
	if hasAliases {
		hideAliases(documents)
	}
}

func (n *Node) redact() {
	if n.kind == stringKind {
		n.redactString()
		return
	}
	isSecret := n.isSecret()
	for _, child := range n.children {
		isSecretData := isSecret && (child.key == "data" || child.key == "stringData")
		switch {
		case child.isMisreadCredential():
			child.turnIntoText()
			child.hide()
		case isSecretData || child.isPullSecret() || child.isCredential():
			child.walk((*Node).hide)
		default:
			child.redact()
		}
	}
}

// isMisreadCredential finds a password such as {a} or [b], which YAML takes for a map or a list if it has no quotes.
func (n *Node) isMisreadCredential() bool {
	isSchema := n.parent.key == "properties" && n.child("type") != nil // a CRD's description of such a field
	if len(n.children) == 0 || isSchema || !n.parent.holdsCredentialAt(n.key) {
		return false
	}
	isPassword := strings.HasSuffix(strings.ToLower(n.key), "password") && n.child("name") == nil && n.child("valueFrom") == nil
	return !slices.ContainsFunc(n.children, func(child *Node) bool {
		return len(child.children) > 0 || n.IsMap() && child.IsSet() && !isPassword
	})
}

// turnIntoText spells a flat map or list as it was probably typed.
func (n *Node) turnIntoText() {
	var words []string
	for _, child := range n.children {
		words = append(words, strings.Trim(child.key+": "+child.text, ": "))
	}
	n.kind, n.text, n.children = stringKind, strings.Join(words, ","), nil
}

// isPullSecret tells the thing itself from a reference to it, which has a name.
func (n *Node) isPullSecret() bool {
	return n.key == "auths" || n.key == "pullSecret" && n.child("name") == nil
}

// isCredential leaves a switch such as automountServiceAccountToken alone, in quotes or not.
func (n *Node) isCredential() bool {
	return n.IsScalar() && n.text != "true" && n.text != "false" && n.parent.holdsCredentialAt(n.key)
}

// hideAliases hides the copies of what has been hidden. A copy has its anchor's position.
func hideAliases(documents []*Node) {
	hidden := map[point]bool{}
	for _, document := range documents {
		document.walk(func(n *Node) {
			if n.text == secret.Mark {
				hidden[n.start] = true
			}
		})
	}
	for _, document := range documents {
		document.walk(func(n *Node) {
			if hidden[n.start] {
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
	cutShort := n.textOf("apiVersion") == "v1" && strings.HasPrefix("secret", kind) //nolint:gocritic // the kind is the prefix
	return kind == "secret" || inSecretList || cutShort
}

func (n *Node) holdsCredentialAt(key string) bool {
	switch key {
	case "value": // an environment variable or a parameter
		return secret.IsCredentialKey(n.textOf("name")) || secret.IsCredentialKey(n.textOf("key"))
	case "user", "username":
		return n.child("password") != nil
	}
	return secret.IsCredentialKey(key)
}

func (n *Node) hide() {
	if n.text != "" {
		n.showAs(secret.Mark)
	}
	if n.extra != nil {
		n.extra.embedded = nil
	}
}

// showAs changes what is printed of a scalar, and keeps what is compared.
func (n *Node) showAs(shown string) {
	if shown != n.text {
		n.ensureExtra().actual = n.actualText()
		n.text = shown
	}
}

func (n *Node) redactString() {
	if shown, _, isProxy := secret.Proxy(n.key, n.text); isProxy {
		n.showAs(shown)
		return
	}
	if !secret.MayHoldCredential(n.text) {
		return
	}
	var document *Node
	if looksLikeDocument(n.text) {
		document, _ = parseEmbedded(n, n.text)
	}
	if document == nil {
		shown, _ := secret.Redact(n.text)
		n.showAs(shown)
		return
	}
	n.ensureExtra().embedded = document
	// Writing it out again also drops comments, where old passwords linger.
	if strings.Contains(n.text, "#") || len(document.secrets()) > 0 {
		n.showAs(document.YAML())
	}
}

func looksLikeDocument(text string) bool {
	return strings.Contains(text, "\n") || strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

// secrets lists what was hidden under n.
func (n *Node) secrets() []string {
	var found []string
	n.walk(func(n *Node) {
		if n.isRedacted() {
			found = append(found, n.ownSecrets()...)
		}
	})
	return found
}

func (n *Node) ownSecrets() []string {
	actual := n.extra.actual
	if n.text == secret.Mark {
		return []string{actual}
	}
	if n.extra.embedded != nil {
		return n.extra.embedded.secrets()
	}
	if _, hidden, isProxy := secret.Proxy(n.key, actual); isProxy {
		return []string{hidden}
	}
	_, hidden := secret.Redact(actual)
	return hidden
}
