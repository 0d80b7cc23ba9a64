package secret

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode"
)

// An Index finds known secrets in text, written plainly, escaped or in base64. A search takes time
// in proportion to the text, however many secrets there are. The zero value is an empty index.
type Index struct {
	// secrets maps each form that is searched for to its secret.
	secrets map[string]string
	// lengths maps the first shortestForm bytes of a form to the lengths of all the forms that start with them.
	lengths map[string][]int
	// firstPairs has a bit set for the first two bytes of each form. It spares most positions of a text a look-up in lengths.
	firstPairs [256]uint64
	// words holds the secrets that could be ordinary words.
	words map[string]bool
}

const (
	// shortestForm is the length below which a secret would often match by chance.
	shortestForm = 8
	// longestForm limits the search to a piece of a long secret, such as a private key.
	longestForm = 60
)

// Add adds a secret.
func (x *Index) Add(secret string) {
	if x.secrets == nil {
		x.secrets = map[string]string{}
		x.lengths = map[string][]int{}
		x.words = map[string]bool{}
	}
	if couldBeWord(secret) {
		x.words[secret] = true
		return
	}
	for _, form := range formsInManifests(secret) {
		if _, found := x.secrets[form]; found {
			continue
		}
		x.secrets[form] = secret
		x.firstPairs[form[0]] |= bitOf(form[1])
		start := form[:shortestForm]
		if !slices.Contains(x.lengths[start], len(form)) {
			x.lengths[start] = append(x.lengths[start], len(form))
		}
	}
}

// Find returns the secrets that occur in the text, other than those that could be ordinary words.
func (x *Index) Find(text string) []string {
	var found []string
	for at := 0; at+shortestForm <= len(text); at++ {
		if x.firstPairs[text[at]]&bitOf(text[at+1]) == 0 {
			continue
		}
		for _, length := range x.lengths[text[at:at+shortestForm]] {
			if at+length > len(text) {
				continue
			}
			if secret, isForm := x.secrets[text[at:at+length]]; isForm {
				found = append(found, secret)
			}
		}
	}
	return found
}

func bitOf(b byte) uint64 { return 1 << (b % 64) }

// IsWord reports whether the whole text is a secret that could also be an ordinary word.
func (x *Index) IsWord(text string) bool { return x.words[text] }

// FitsOnOneLine reports whether every form of a secret is whole and on one line, so that hiding that line hides all of it.
func FitsOnOneLine(secret string) bool {
	return len(secret) <= longestForm && !strings.Contains(secret, "\n")
}

// couldBeWord reports whether a secret is so short or so plain that other text could contain it by chance.
func couldBeWord(secret string) bool {
	const longestWord = 11
	if len(secret) < shortestForm {
		return true
	}
	return len(secret) <= longestWord && strings.TrimFunc(secret, unicode.IsLetter) == ""
}

// formsInManifests returns a secret, its escaped forms, and its base64 at each of the three offsets
// that it can have in a longer text.
func formsInManifests(secret string) []string {
	// A piece from the middle of a key identifies it as well as all of it.
	if excess := len(secret) - longestForm; excess > 0 {
		secret = secret[excess/2:][:longestForm]
	}
	forms := append([]string{secret}, escapedForms(secret)...)
	for offset := range 3 {
		// The characters at either end also hold bits of the neighbouring bytes, so they are cut off.
		encoded := base64.RawStdEncoding.EncodeToString([]byte(strings.Repeat(" ", offset) + secret))
		first := (offset*8 + 5) / 6 // a byte has 8 bits, and a character of base64 has 6
		end := (offset + len(secret)) * 8 / 6
		forms = append(forms, encoded[first:end])
	}
	return forms
}
