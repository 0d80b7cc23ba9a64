package manifest

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Path is a yq expression that selects the node in its object.
func (n *Node) Path() string {
	path := n.path()
	if !strings.HasPrefix(path, ".") {
		path = "." + path
	}
	return strings.ReplaceAll(path, "| from_yaml[", "| from_yaml | .[")
}

func (n *Node) path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.isEmbeddedRoot():
		return n.parent.path() + " | from_yaml"
	case n.index >= 0:
		return n.parent.path() + "[" + strconv.Itoa(int(n.index)) + "]"
	case !isPlainKey(n.key):
		return n.parent.path() + "[" + strconv.Quote(n.key) + "]"
	case n.parent.isEmbeddedRoot():
		return n.parent.path() + " | ." + n.key
	}
	return n.parent.path() + "." + n.key
}

func (n *Node) isEmbeddedRoot() bool {
	return n.IsSet() && n.parent != nil && n.parent.kind == stringKind
}

func isPlainKey(key string) bool {
	for i, r := range key {
		letter := r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		if !letter && (i == 0 || r < '0' || r > '9') {
			return false
		}
	}
	return key != ""
}

// IsWithin reports whether a yq path is another, or lies below it.
func IsWithin(path, outer string) bool {
	rest, found := strings.CutPrefix(path, outer)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[' || strings.HasPrefix(rest, " |"))
}

var listIndex = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[\d+\]`) })

// WithoutIndexes gives the path that stands for every item of each list: ".disks[].size".
func WithoutIndexes(path string) string { return listIndex().ReplaceAllString(path, "[]") }
