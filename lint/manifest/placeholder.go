package manifest

import (
	"regexp"
	"strings"

	"github.com/manifestlint/manifestlint/lint/secret"
)

// This file recognises the values that a person or a tool is meant to fill in.

// angleBrackets matches a name, an address or a path that a reader is meant to replace: <your name>, <host:port>.
const angleBrackets = `<[\w .-][\w .:/|,+-]*>|</[\w.-]+/[\w ./-]*>`

var (
	// placeholderPattern matches a text that has a placeholder anywhere in it.
	placeholderPattern = regexp.MustCompile(strings.Join([]string{
		`\$[{(A-Z]`,                   // ${zone}, $(command), $ZONE
		`(?:^|[^[:alnum:]$])\$[a-z_]`, // $zone, but not in the middle of a word
		`\{\{`,                        // Go and Jinja templates
		`%\{`,                         // Terraform and Puppet templates
		angleBrackets,
		`^(?:(?:subnet|ami|sg|vpc)-0?)?(?:x{3,}|X{3,})$`, // an id that has been crossed out
		`^\.\.\.$`, // what an example leaves out
	}, "|"))
	wholePlaceholderPattern = regexp.MustCompile(`^(?:` + angleBrackets + `|\$\{\w+\})$`)
	// maskPattern matches the other texts that people write in place of a credential.
	maskPattern = regexp.MustCompile(`^(?:\$[A-Z_]+|\$\(.*\)|\$\{.*\}|\{\{.*\}\}|%\{.*\}|x{3,}|X{3,})$`)
)

// IsPlaceholder reports whether the file leaves the value, or a map that should hold it, to be filled in.
func (n *Node) IsPlaceholder() bool {
	present := n.nearestPresent()
	if present.hasTag {
		return true
	}
	return present.text != "" && isPlaceholder(present.actualText())
}

// IsUnknown reports whether the value is, or lies under, a placeholder, a mask or a redaction.
func (n *Node) IsUnknown() bool {
	present := n.nearestPresent()
	return present.hasTag || isPlaceholder(present.text)
}

// IsMasked reports whether a credential's field holds only a placeholder. A real password may contain $ or <, so that is not enough.
func (n *Node) IsMasked() bool { return n.hasTag || isMask(n.actualText()) }

// HasTag reports whether a function computes the value, as with CloudFormation's !Sub.
func (n *Node) HasTag() bool { return n.hasTag }

// IsWholePlaceholder reports whether the text is one placeholder and nothing else, and so cannot be a script or a pattern.
func IsWholePlaceholder(text string) bool { return wholePlaceholderPattern.MatchString(text) }

// nearestPresent returns the node, or else its nearest ancestor that the file has.
func (n *Node) nearestPresent() *Node {
	for n.kind == absentKind && n.parent != nil {
		n = n.parent
	}
	return n
}

func isPlaceholder(text string) bool {
	if text == secret.Mark {
		return true
	}
	return mayBePlaceholder(text) && placeholderPattern.MatchString(text)
}

// mayBePlaceholder reports whether placeholderPattern could match. It runs for every value, and is far quicker than the pattern.
func mayBePlaceholder(text string) bool {
	if strings.Contains(text, "$") || strings.Contains(text, "<") {
		return true
	}
	// A brace alone is not enough, since all JSON has one.
	if strings.Contains(text, "{") && (strings.Contains(text, "{{") || strings.Contains(text, "%{")) {
		return true
	}
	return strings.HasSuffix(text, "xxx") || strings.HasSuffix(text, "XXX") || text == "..."
}

func isMask(text string) bool { return IsWholePlaceholder(text) || maskPattern.MatchString(text) }
