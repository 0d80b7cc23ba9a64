package manifest

import (
	"strings"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// Redacted is the text that replaces a credential.
const Redacted = secret.Mark

// NewRedactor returns a function that makes a program's output safe to show. It hides whatever
// looks like a credential, each credential in the objects, and each of the further secrets.
func NewRedactor(objects []*Object, secrets ...string) func(string) string {
	for _, object := range objects {
		secrets = append(secrets, object.Root.hiddenTexts()...)
	}
	return secret.NewRedactor(secrets)
}

// redactDocuments hides the credentials of one file, in place.
func redactDocuments(documents []*Node) {
	for _, document := range documents {
		document.redact()
	}
	if hasAliases(documents) {
		hideAliases(documents)
	}
}

// redact hides the credentials in a tree.
func (n *Node) redact() {
	if n.kind == stringKind {
		n.redactString()
		return
	}
	isSecret := n.isSecretObject()
	for _, child := range n.children {
		isSecretData := isSecret && (child.key == "data" || child.key == "stringData")
		switch {
		case child.isUnquotedCredential():
			child.turnIntoText()
			child.hide()
		case isSecretData || child.isPullSecret() || child.isCredential():
			child.hideAll()
		default:
			child.redact()
		}
	}
}

// redactString hides the credentials inside a string, which may be a proxy's address, a document or free text.
func (n *Node) redactString() {
	if shown, _, isProxy := secret.RedactProxy(n.key, n.text); isProxy {
		n.showAs(shown)
		return
	}
	if !secret.MayHoldCredential(n.text) {
		return
	}
	var document *Node
	if looksLikeDocument(n.text) {
		document, _ = parseEmbedded(n, n.text) // what does not parse is free text
	}
	if document == nil {
		shown, _ := secret.Redact(n.text)
		n.showAs(shown)
		return
	}
	n.ensureExtra().embedded = document
	// Writing it out again also drops comments, where old passwords linger.
	if strings.Contains(n.text, "#") || len(document.hiddenTexts()) > 0 {
		n.showAs(document.YAML())
	}
}

func looksLikeDocument(text string) bool {
	return strings.Contains(text, "\n") || strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

// isSecretObject reports whether the node is a Kubernetes Secret with some data, at any depth of a document.
func (n *Node) isSecretObject() bool {
	if !n.Has("data") && !n.Has("stringData") {
		return false
	}
	kind := strings.ToLower(n.textOf("kind"))
	inSecretList := n.parent != nil && n.parent.parent != nil && n.parent.parent.textOf("kind") == "SecretList"
	// Keys are sorted, so a Secret that is cut short has its data and only a part of its kind.
	isCutShort := n.textOf("apiVersion") == "v1" && strings.HasPrefix("secret", kind) //nolint:gocritic // the kind is the prefix
	return kind == "secret" || inSecretList || isCutShort
}

// isPullSecret reports whether the node is a pull secret itself, and not a reference to one, which has a name.
func (n *Node) isPullSecret() bool {
	if n.key == "pullSecret" {
		return !n.Has("name")
	}
	return n.key == "auths"
}

// isCredential reports whether the node is a scalar under a credential's key.
// A switch such as automountServiceAccountToken is not one, in quotes or not.
func (n *Node) isCredential() bool {
	return n.IsScalar() && !n.isTrueOrFalse() && n.hasCredentialKey()
}

func (n *Node) isTrueOrFalse() bool { return n.text == "true" || n.text == "false" }

// hasCredentialKey reports whether the node's key, with the keys beside it, says that it is a credential.
func (n *Node) hasCredentialKey() bool {
	switch n.key {
	case "value": // of an environment variable or a parameter
		return secret.IsCredentialKey(n.parent.textOf("name")) || secret.IsCredentialKey(n.parent.textOf("key"))
	case "user", "username":
		return n.parent.Has("password")
	default:
		return secret.IsCredentialKey(n.key)
	}
}

// isUnquotedCredential reports whether the node is a password such as {a} or [b], which YAML reads as a map or a list if it has no quotes.
func (n *Node) isUnquotedCredential() bool {
	if len(n.children) == 0 || !n.hasCredentialKey() {
		return false
	}
	// A CRD describes such a field with a map.
	if n.parent.key == "properties" && n.Has("type") {
		return false
	}
	// A map with values is more likely a reference to a Secret, unless it is a password that has no sign of being one.
	isReference := n.Has("name") || n.Has("valueFrom")
	mayHaveValues := n.IsList() || (strings.HasSuffix(strings.ToLower(n.key), "password") && !isReference)
	for _, child := range n.children {
		if len(child.children) > 0 {
			return false
		}
		if child.IsSet() && !mayHaveValues {
			return false
		}
	}
	return true
}

// turnIntoText makes a flat map or list the string that was probably meant.
func (n *Node) turnIntoText() {
	var words []string
	for _, child := range n.children {
		words = append(words, strings.Trim(child.key+": "+child.text, ": "))
	}
	n.kind = stringKind
	n.text = strings.Join(words, ",")
	n.children = nil
}

func hasAliases(documents []*Node) bool {
	for n := range nodesOf(documents...) {
		if n.aliased {
			return true
		}
	}
	return false
}

// hideAliases hides the copies that aliases made of hidden values. A copy has its anchor's position.
func hideAliases(documents []*Node) {
	hidden := map[point]bool{}
	for n := range nodesOf(documents...) {
		if n.text == secret.Mark {
			hidden[n.start] = true
		}
	}
	for n := range nodesOf(documents...) {
		if hidden[n.start] {
			n.hide()
		}
	}
}

// hide replaces all of a scalar's text with the mark.
func (n *Node) hide() {
	if n.text != "" {
		n.showAs(secret.Mark)
	}
	if n.extra != nil {
		n.extra.embedded = nil
	}
}

// hideAll hides every scalar in a tree.
func (n *Node) hideAll() {
	n.hide()
	for _, child := range n.children {
		child.hideAll()
	}
}

// showAs changes what is printed of a scalar, and keeps what is compared.
func (n *Node) showAs(shown string) {
	if shown != n.text {
		n.ensureExtra().actual = n.actualText()
		n.text = shown
	}
}

// hiddenTexts returns each piece of text that was hidden in a tree.
func (n *Node) hiddenTexts() []string {
	var hidden []string
	for node := range nodesOf(n) {
		if node.isRedacted() {
			hidden = append(hidden, node.hiddenInScalar()...)
		}
	}
	return hidden
}

// hiddenInScalar returns each piece of text that was hidden in one redacted scalar.
func (n *Node) hiddenInScalar() []string {
	actual := n.actualText()
	if n.text == secret.Mark {
		return []string{actual}
	}
	if document := n.cachedDocument(); document != nil {
		return document.hiddenTexts()
	}
	if _, login, isProxy := secret.RedactProxy(n.key, actual); isProxy {
		return []string{login}
	}
	_, hidden := secret.Redact(actual)
	return hidden
}
