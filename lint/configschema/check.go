package configschema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

// A Violation is a key that the installer does not know, or a value that it cannot take.
type Violation struct {
	Node *manifest.Node
	// IsUnknownKey is false for a wrong type or enum value.
	IsUnknownKey bool
	// Predicate says what is wrong. It follows the node's path.
	Predicate string
	// IsUncertain is set if a patch release may accept it.
	IsUncertain bool
}

// Check returns the violations in a config, in the order of the file.
func (f *Field) Check(root *manifest.Node, target release.Target) []Violation {
	c := checker{top: f, root: root, target: target}
	c.check(f, root)
	return c.violations
}

type checker struct {
	top        *Field
	root       *manifest.Node
	target     release.Target
	violations []Violation
}

func (c *checker) check(field *Field, node *manifest.Node) {
	// The decoder takes null for any type.
	if !node.IsSet() || node.IsUnknown() || field.kind == kindAny {
		return
	}
	if !field.acceptsTypeOf(node) {
		c.violations = append(c.violations, Violation{Node: node, Predicate: describeWrongType(field, node)})
		return
	}
	c.checkEnum(field, node)
	for _, child := range node.Children() {
		if field.element != nil {
			c.check(field.element, child)
		} else {
			c.checkKey(field, child)
		}
	}
}

func (c *checker) checkKey(parent *Field, node *manifest.Node) {
	field := parent.key(node.Name())
	switch {
	case parent == c.top && IsForAnotherTool(node.Name()):
	case field == nil && c.target.IsOld():
		// The key may have been removed before the oldest release that is known.
	case field == nil:
		predicate := c.describeUnknownKey(parent, node)
		c.violations = append(c.violations, Violation{Node: node, IsUnknownKey: true, Predicate: predicate, IsUncertain: c.isForNewerRelease()})
	case !field.releases.includes(c.target):
		predicate, isUncertain := c.describeOtherRelease(field.releases)
		c.violations = append(c.violations, Violation{Node: node, IsUnknownKey: true, Predicate: predicate, IsUncertain: isUncertain})
	default:
		c.check(field, node)
	}
}

// IsForAnotherTool reports whether a top-level key follows a convention for holding YAML anchors, or has the data with which sops decrypts the file.
func IsForAnotherTool(key string) bool {
	return strings.HasPrefix(key, "x-") || strings.HasPrefix(key, ".") || key == "sops"
}

func (c *checker) checkEnum(field *Field, node *manifest.Node) {
	if field.acceptsValueOf(node, c.target) || c.target.IsOld() {
		return
	}
	for _, value := range field.values {
		if value.text == node.Text() {
			// The CRD of a release sometimes lacks a value that its installer accepts.
			predicate, _ := c.describeOtherRelease(value.releases)
			c.violations = append(c.violations, Violation{Node: node, Predicate: fmt.Sprintf("is %s, which %s", quote(node), predicate), IsUncertain: true})
			return
		}
	}
	allowed := field.valuesFor(c.target)
	predicate := fmt.Sprintf("is %s, but must be one of %s", quote(node), strings.Join(allowed, ", "))
	if nearest, edits := manifest.Nearest(node.Text(), allowed); edits <= len(nearest)/4 {
		predicate = fmt.Sprintf("is %s, which is not valid; did you mean %q?", quote(node), nearest)
	}
	c.violations = append(c.violations, Violation{Node: node, Predicate: predicate, IsUncertain: c.isForNewerRelease()})
}

// isForNewerRelease reports whether the installer is newer than these facts, and so may have more keys and values.
func (c *checker) isForNewerRelease() bool { return release.Newest().IsBefore(c.target.First) }

// describeOtherRelease says which releases have something that the target lacks. What the next release has is often backported.
func (c *checker) describeOtherRelease(releases span) (predicate string, isUncertain bool) {
	if releases.startsAfter(c.target) {
		predicate = fmt.Sprintf("needs OpenShift %s or later, and this config is for %s", releases.first, c.target.Releases())
		return predicate, c.target.Last.Next() == releases.first
	}
	return fmt.Sprintf("was removed after OpenShift %s, and this config is for %s", releases.last, c.target.Releases()), false
}

// acceptsTypeOf follows the installer's decoder, which turns a number or a boolean into a string where it needs one.
func (f *Field) acceptsTypeOf(node *manifest.Node) bool {
	switch f.kind {
	case kindObject:
		return node.IsMap()
	case kindArray:
		return node.IsList()
	case kindString:
		return node.IsScalar()
	case kindInteger:
		_, isInteger := node.Int()
		return isInteger && node.ScalarType() == manifest.NumberType
	case kindBoolean:
		return node.ScalarType() == manifest.BoolType
	default:
		return true
	}
}

// acceptsValueOf reports whether a value is in the field's enum, if it has one. An empty string asks for the default.
func (f *Field) acceptsValueOf(node *manifest.Node, target release.Target) bool {
	return len(f.values) == 0 || node.Text() == "" || slices.Contains(f.valuesFor(target), node.Text())
}

var kindWords = map[kind]string{
	kindObject:  "a map of keys",
	kindArray:   `a list, with "- " before each item`,
	kindString:  "a string",
	kindInteger: "a whole number, without quotes",
	kindBoolean: "true or false, without quotes",
}

func describeWrongType(field *Field, node *manifest.Node) string {
	actual := quote(node)
	switch {
	case node.IsMap() && field.kind == kindString:
		return "is a map, but must be a string; if it is JSON, put it in single quotes"
	case node.IsMap():
		actual = "a map"
	case node.IsList():
		actual = "a list"
	case node.IsHidden():
		actual = "a single value"
	}
	return fmt.Sprintf("is %s, but must be %s", actual, kindWords[field.kind])
}

func quote(node *manifest.Node) string {
	if node.IsHidden() {
		return "a value that is not shown"
	}
	return fmt.Sprintf("%.80q", node.Text())
}
