package manifest

// Embedded parses the YAML or JSON map or list that a string holds. The text is n's own, or what
// the caller has decoded from it. The node is not set if the text holds anything else.
func (n *Node) Embedded(text string) (*Node, error) {
	if n.extra != nil && n.extra.embedded != nil && text == n.text {
		return n.extra.embedded, nil
	}
	document, problem := parseEmbedded(n, text)
	switch {
	case problem != nil:
		return &Node{parent: n, index: -1}, problem
	case document == nil:
		return &Node{parent: n, index: -1}, nil
	}
	return document, nil
}

func parseEmbedded(host *Node, text string) (*Node, *Problem) {
	if host.kind != stringKind || host.depth() >= maxDepth {
		return nil, nil
	}
	document, problem := decodeEmbedded(text)
	if document == nil {
		return nil, problem
	}
	documents := []*Node{document}
	document.parent = host
	redactDocuments(documents)
	document.walk(func(n *Node) { n.moveInto(host) })
	return document, nil
}

// decodeEmbedded parses a text, and returns nil if it is not a map or a list.
func decodeEmbedded(text string) (*Node, *Problem) {
	// Tying the alias budget to the text's size keeps a file of many small bombs linear.
	documents, problem := decodeText([]byte(text), reading{aliasBudget: len(text)})
	if len(documents) != 1 || documents[0].kind < mapKind {
		return nil, problem
	}
	return documents[0], nil
}

func (n *Node) depth() int {
	depth := 0
	for ; n.parent != nil; n = n.parent {
		depth++
		if n.isEmbeddedRoot() {
			depth += maxDepth / 4 // each level parses the text again, so few are allowed
		}
	}
	return depth
}

// moveInto turns a position inside a string into one in the file. Only a literal block keeps its
// lines; in any other style the string's own position stands in.
func (n *Node) moveInto(host *Node) {
	keepsLines := host.extra != nil && host.extra.indent > 0
	for _, place := range []*point{&n.start, &n.end, &n.keyStart} {
		if keepsLines && place.line > 0 {
			*place = point{place.line + host.start.line, place.column + host.extra.indent}
		} else {
			*place = point{}
		}
	}
	if n.extra == nil {
		return
	}
	if keepsLines && n.extra.indent > 0 {
		n.extra.indent += host.extra.indent
	} else {
		n.extra.indent = 0
	}
	if n.extra.embedded != nil {
		n.extra.embedded.walk(func(inner *Node) { inner.moveInto(host) })
	}
}
