package implied

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/rules/internal/whole"
)

// A reading takes a set of values from an object, or from the install-config.
type reading struct {
	// paths may have [] for every item of a list.
	paths []string
	// key is set if the path holds a cloud provider's config, of which it is one key.
	key string
	// filter keeps the items that have a value at a path.
	filter [2]string
	// form spells an item from its fields, as in "{key}={value}".
	form string
	// isEntries reads a map as key=value, and isKeys as its keys alone.
	isEntries, isKeys bool
	separator         string
	// part keeps what its one group matches.
	part func() *regexp.Regexp
	// among keeps only these values, where the others are no concern of the row's.
	among    []string
	fallback string
	// dropsOwn leaves out what holds the infraID, such as the tag that marks the cluster's resources.
	dropsOwn    bool
	isDefaulted bool
}

// An item is one value. Its text is redacted.
type item struct {
	text string
	// fingerprint tells apart two items whose texts are equal only because they are redacted.
	fingerprint string
	node        *manifest.Node
	// line is set for a value inside a longer text.
	line int
}

func at(paths ...string) reading { return reading{paths: paths} }

func cloudKey(key string) reading { return reading{paths: []string{"data.config"}, key: key} }

func (r reading) where(path, value string) reading { r.filter = [2]string{path, value}; return r }
func (r reading) as(form string) reading           { r.form = form; return r }
func (r reading) entries() reading                 { r.isEntries = true; return r }
func (r reading) keys() reading                    { r.isKeys = true; return r }
func (r reading) split(separator string) reading   { r.separator = separator; return r }
func (r reading) cut(pattern string) reading {
	r.part = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return r
}
func (r reading) only(values ...string) reading { r.among = values; return r }
func (r reading) or(fallback string) reading    { r.fallback = fallback; return r }
func (r reading) lessOwn() reading              { r.dropsOwn = true; return r }

// defaulted reads the installer's copy of the config alone, where the installer rightly rewrites what it was given.
func (r reading) defaulted() reading { r.isDefaulted = true; return r }

// place is where the values stand, or would.
func (r *reading) place(root *manifest.Node) *manifest.Node {
	list, _, _ := strings.Cut(r.paths[0], "[]")
	return root.Get(list)
}

func (r *reading) read(root *manifest.Node, infraID string) (items []item) {
	for _, path := range r.paths {
		for _, node := range root.All(path) {
			items = append(items, r.itemsOf(node)...)
		}
	}
	if len(items) == 0 && r.fallback != "" {
		return []item{{text: r.fallback, node: r.place(root)}}
	}
	if r.part != nil {
		for i := range items {
			if match := r.part().FindStringSubmatch(items[i].text); match != nil {
				items[i].text = match[1]
			}
		}
	}
	return slices.DeleteFunc(items, func(i item) bool {
		return r.among != nil && !slices.Contains(r.among, i.text) || r.dropsOwn && strings.Contains(i.text, infraID)
	})
}

func (r *reading) itemsOf(node *manifest.Node) (items []item) {
	add := func(text, fingerprint string, at *manifest.Node, line int) {
		pieces := []string{text}
		if r.separator != "" {
			pieces = strings.Split(text, r.separator)
		}
		for _, piece := range pieces {
			if piece = strings.TrimSpace(piece); piece != "" {
				items = append(items, item{piece, fingerprint, at, line})
			}
		}
	}
	switch {
	case r.filter[0] != "" && !slices.ContainsFunc(node.All(r.filter[0]), func(n *manifest.Node) bool { return n.Text() == r.filter[1] }):
	case r.key != "":
		for _, value := range whole.CloudConfigValues(node, r.key) {
			add(value.Value, "", node, value.Line)
		}
	case r.isEntries:
		for _, entry := range node.Children() {
			add(entry.Name()+"="+entry.Text(), entry.Name()+"="+entry.Fingerprint(), entry, 0)
		}
	case r.isKeys:
		for _, entry := range node.Children() {
			add(entry.Name(), "", entry, 0)
		}
	case r.form != "":
		fingerprints := fill(r.form, node, (*manifest.Node).Fingerprint)
		for i, text := range fill(r.form, node, (*manifest.Node).Text) {
			add(text, fingerprints[i], node, 0)
		}
	default:
		add(node.Text(), node.Fingerprint(), node, 0)
	}
	return items
}

// fill gives a text for each value of the form's fields, and none if a field is blank.
func fill(form string, node *manifest.Node, textOf func(*manifest.Node) string) (texts []string) {
	literal, rest, found := strings.Cut(form, "{")
	if !found {
		return []string{form}
	}
	path, rest, _ := strings.Cut(rest, "}")
	for _, value := range node.All(path) {
		for _, ending := range fill(rest, node, textOf) {
			if value.Text() != "" {
				texts = append(texts, literal+textOf(value)+ending)
			}
		}
	}
	return texts
}

// name is short enough for a message.
func (r *reading) name() string {
	_, lastField, _ := strings.Cut(strings.TrimSuffix(r.form, "}"), " {")
	return cmp.Or(r.key, strings.TrimSuffix(r.paths[0], "[]"), lastField)
}

func (r reading) String() string {
	text := "`" + cmp.Or(r.key, strings.Join(r.paths, "`, `"), ".") + "`"
	for _, note := range []struct {
		holds bool
		text  string
	}{
		{r.filter[0] != "", " with `" + r.filter[0] + "` " + r.filter[1]},
		{r.form != "", " as `" + r.form + "`"},
		{r.part != nil, ", in part"},
		{r.among != nil, ", as to " + strings.Join(r.among, " or ")},
		{r.fallback != "", " (default " + r.fallback + ")"},
		{r.dropsOwn, ", less the cluster's own"},
	} {
		if note.holds {
			text += note.text
		}
	}
	return text
}
