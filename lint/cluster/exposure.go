package cluster

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode"

	"github.com/manifestlint/manifestlint/lint/internal/redact"
	"github.com/manifestlint/manifestlint/lint/internal/scalar"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// An Exposure is a place outside any Secret that holds a credential.
type Exposure struct {
	Node *manifest.Node
	// Source is where the same credential rightly stands. It is nil for a field that the installer should have blanked.
	Source *manifest.Node
}

// Exposures lists the credentials in the embedded install-config, and then the copies of those
// that the Secrets or the given install-config hold. It reports false if there was nothing to search.
func (g *Generation) Exposures() (found []Exposure, searched bool) {
	for _, config := range g.Configs {
		if config.holder.Kind != manifest.KindInstallConfig {
			searched = true
			for _, field := range credentialFields(config.Root) {
				found = append(found, Exposure{Node: field})
			}
		}
	}
	if g.Loose {
		return found, searched
	}
	known := g.knownCredentials()
	for _, object := range g.Objects {
		if len(known) > 0 && !object.Is("", "Secret") {
			found = g.addCopies(found, object.Root, known)
		}
	}
	return found, searched || len(known) > 0
}

// credentialFields goes by name, since the installer's own list of paths is what keeps falling behind.
func credentialFields(node *manifest.Node) (fields []*manifest.Node) {
	for _, child := range node.Children() {
		switch strings.ToLower(child.Name()) {
		case "password", "username", "user", "pullsecret":
			if !child.IsEmpty() && !child.Scalar().Placeholder {
				fields = append(fields, child)
			}
		default:
			fields = append(fields, credentialFields(child)...)
		}
	}
	return fields
}

// A credential is one spelling of a secret, and where that belongs.
type credential struct {
	text   string
	source *manifest.Node
}

func (g *Generation) knownCredentials() (known []credential) {
	add := func(source *manifest.Node, secrets ...string) {
		for _, secret := range secrets {
			for _, text := range spellingsToSeek(strings.TrimSpace(secret)) {
				known = append(known, credential{text, source})
			}
		}
	}
	for _, object := range g.Objects {
		if !object.Is("", "Secret") {
			continue
		}
		for _, entry := range slices.Concat(object.Root.Key("data").Children(), object.Root.Key("stringData").Children()) {
			switch value, _ := object.SecretValue(entry.Name()); {
			case redact.IsCredentialKey(entry.Name()) || strings.HasSuffix(entry.Name(), ".key"):
				add(entry, value)
			case redact.MayHoldCredential(value):
				document, _ := entry.Embedded(value)
				add(entry, passwordsIn(document)...)
			}
		}
	}
	if given := g.Clusters[0].GivenConfig; given != nil {
		for _, field := range credentialFields(given.Root) {
			add(field, passwordsIn(field)...)
		}
	}
	return known
}

func passwordsIn(node *manifest.Node) (passwords []string) {
	if node.IsScalar() && redact.IsCredentialKey(node.Name()) {
		return []string{scalar.Actual(node.Scalar())}
	}
	for _, child := range node.Children() {
		passwords = append(passwords, passwordsIn(child)...)
	}
	return passwords
}

const shortestCredential = 8

// spellingsToSeek gives a secret, and its base64 at each of the three offsets that it can have in a longer text.
// It gives none for one that could be an ordinary word.
func spellingsToSeek(secret string) []string {
	const longestWord = 11
	isWord := len(secret) <= longestWord && !strings.ContainsFunc(secret, func(r rune) bool { return !unicode.IsLetter(r) })
	if len(secret) < shortestCredential || isWord {
		return nil
	}
	// A piece from the middle of a key is as telling as all of it.
	const longestSought = 60
	if excess := len(secret) - longestSought; excess > 0 {
		secret = secret[excess/2:][:longestSought]
	}
	spellings := []string{secret}
	for offset := range 3 {
		// The characters at either end also hold bits of the neighbours.
		encoded := base64.RawStdEncoding.EncodeToString([]byte(strings.Repeat(" ", offset) + secret))
		spellings = append(spellings, encoded[(offset*8+5)/6:(offset+len(secret))*8/6])
	}
	return spellings
}

func (g *Generation) addCopies(found []Exposure, node *manifest.Node, known []credential) []Exposure {
	for _, child := range node.Children() {
		found = g.addCopies(found, child, known)
	}
	// A proxy's address holds its credentials by design.
	if len(node.Text()) < shortestCredential || strings.HasSuffix(node.Name(), "Proxy") {
		return found
	}
	text := node.Text()
	if strings.Contains(text, redact.Mark) {
		text = scalar.Actual(node.Scalar())
	}
	index := slices.IndexFunc(known, func(c credential) bool { return strings.Contains(text, c.text) })
	if index < 0 || slices.ContainsFunc(found, func(e Exposure) bool { return e.Node == node }) {
		return found
	}
	for _, config := range g.Configs {
		if config.holder.Root.Get("data.install-config") == node {
			return g.addCopies(found, config.Root, known)
		}
	}
	return append(found, Exposure{node, known[index].source})
}
