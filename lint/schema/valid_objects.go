package schema

import (
	"hash/maphash"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// Most objects of a series are the same in every generation, so the library remembers which ones were valid.

// A validObjectKey has everything that decides the result of a validation.
type validObjectKey struct {
	digest       uint64
	target       release.Target
	isFinal      bool
	isInstallers bool
	providerKind string
}

// A validObject is what a [Validation] of a valid object has to know besides.
type validObject struct{ hasProviderSchema bool }

// matchesValidObject reports whether an equal object was found valid, and then copies that result.
func (v *Validation) matchesValidObject() bool {
	// Kubernetes' own kinds hold the keys and certificates, which are new in each run. A live object has its own uid.
	if v.isNative() || v.object.IsLive() {
		return false
	}
	v.cacheKey = validObjectKey{
		digest:       digestOf(v.object, v.InfraID),
		target:       v.Target,
		isFinal:      v.IsFinal,
		isInstallers: v.IsInstallers,
		providerKind: v.ProviderKind,
	}
	stored, _ := v.library.validObjects.Load(v.cacheKey)
	earlier, found := stored.(validObject)
	v.isKnownValid = found
	v.hasProviderSchema = earlier.hasProviderSchema
	return found
}

// rememberIfValid is called once every check has run. A placeholder is excused from some of them, so its object is not remembered.
func (v *Validation) rememberIfValid() {
	isValid := len(v.excused) == 0 && len(v.UnknownKeys) == 0 && !v.hasPlaceholder
	if isValid && v.cacheKey != (validObjectKey{}) {
		v.library.validObjects.Store(v.cacheKey, validObject{hasProviderSchema: v.hasProviderSchema})
	}
}

var digestSeed = maphash.MakeSeed()

// digestOf returns a hash that is equal for objects that differ only in the random end of their infraID.
// That end is five letters and digits, so no schema can tell one from another.
func digestOf(object *manifest.Object, infraID string) uint64 {
	d := digester{infraID: infraID, stem: stemOf(infraID)}
	d.hash.SetSeed(digestSeed)
	d.writeTree(object.Root)
	maphash.WriteComparable(&d.hash, object.IsPartial)
	return d.hash.Sum64()
}

// stemOf returns an infraID without its random end, or "" if it has none.
func stemOf(infraID string) string {
	const randomLength = 5
	stem := infraID[:max(len(infraID)-randomLength, 0)]
	end := infraID[len(stem):]
	if !strings.HasSuffix(stem, "-") || strings.Trim(end, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		return ""
	}
	return stem
}

// A digester hashes a tree, without the random end of each infraID in it.
type digester struct {
	hash    maphash.Hash
	infraID string
	stem    string
}

// A nodeHeader precedes a node's texts in the hash, so that different trees never make the same bytes.
type nodeHeader struct {
	keyLength, textLength, children int
	scalar                          manifest.ScalarType
	isMap, isList                   bool
}

func (d *digester) writeTree(node *manifest.Node) {
	text := node.Content().Reveal()
	maphash.WriteComparable(&d.hash, nodeHeader{
		keyLength:  len(node.Name()),
		textLength: len(text),
		children:   len(node.Children()),
		scalar:     node.ScalarType(),
		isMap:      node.IsMap(),
		isList:     node.IsList(),
	})
	d.writeText(node.Name())
	d.writeText(text)
	for _, child := range node.Children() {
		d.writeTree(child)
	}
}

func (d *digester) writeText(text string) {
	if d.stem != "" && strings.Contains(text, d.infraID) {
		text = strings.ReplaceAll(text, d.infraID, d.stem+"\x00")
	}
	_, _ = d.hash.WriteString(text) // a hash never fails
}
