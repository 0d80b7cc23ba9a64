package manifest

import (
	"bytes"
	"strings"

	"github.com/mikefarah/yq/v4/pkg/yqlib"
)

// This file makes changed copies of an install-config for the installer to read. Nothing in them is redacted.

// SetKey returns a copy of a document that [Parse] accepts, with one top-level key set to a string.
// Nothing in it is redacted.
func SetKey(data []byte, key, value string) ([]byte, error) {
	root, err := decodeFirstMap(data)
	if err != nil {
		return nil, err
	}
	removeKey(root, key)
	root.Content = append(root.Content,
		&yqlib.CandidateNode{Kind: yqlib.ScalarNode, Tag: "!!str", Value: key},
		&yqlib.CandidateNode{Kind: yqlib.ScalarNode, Tag: "!!str", Value: value, Style: yqlib.SingleQuotedStyle},
	)
	text, err := encode(root)
	return []byte(text), err
}

// RemoveKey returns a copy of a document that [Parse] accepts, without the value that some keys lead to. Nothing in it is redacted.
func RemoveKey(data []byte, keys ...string) ([]byte, error) {
	root, err := decodeFirstMap(data)
	if err != nil {
		return nil, err
	}
	removeKey(root, keys...)
	text, err := encode(root)
	return []byte(text), err
}

// removeKey matches keys in any letter case, as the installer does.
func removeKey(node *yqlib.CandidateNode, keys ...string) {
	if node.Kind != yqlib.MappingNode {
		return
	}
	// A map's Content holds its keys and its values in turn.
	var content []*yqlib.CandidateNode
	for i := 0; i+1 < len(node.Content); i += 2 {
		isOnPath := strings.EqualFold(node.Content[i].Value, keys[0])
		if isOnPath && len(keys) == 1 {
			continue
		}
		if isOnPath {
			removeKey(node.Content[i+1], keys[1:]...)
		}
		content = append(content, node.Content[i], node.Content[i+1])
	}
	node.Content = content
}

// ReplaceValues returns a copy of a document that [Parse] accepts, in which every value, at any
// depth, that is a key of replacements is replaced. Nothing in it is redacted.
func ReplaceValues(data []byte, replacements map[string]string) ([]byte, error) {
	root, err := decodeFirstMap(data)
	if err != nil {
		return nil, err
	}
	replaceValuesUnder(root, replacements)
	text, err := encode(root)
	return []byte(text), err
}

func replaceValuesUnder(node *yqlib.CandidateNode, replacements map[string]string) {
	replacement, found := replacements[node.Value]
	if found && node.Kind == yqlib.ScalarNode && !node.IsMapKey {
		node.Value = replacement
	}
	for _, child := range node.Content {
		replaceValuesUnder(child, replacements)
	}
}

// decodeFirstMap returns the first document that is a map.
func decodeFirstMap(data []byte) (*yqlib.CandidateNode, error) {
	decoder := yqlib.NewYamlDecoder(yamlPreferences())
	if err := decoder.Init(bytes.NewReader(adaptToDecoder(ToUTF8(data)))); err != nil {
		return nil, err
	}
	for {
		root, err := decoder.Decode()
		if err != nil {
			return nil, err
		}
		if root.Kind == yqlib.MappingNode {
			return root, nil
		}
	}
}
