package manifest

// Embedded parses the YAML or JSON map or list that a string holds. The text is n's own, or what
// the caller has decoded from it. The node is not set if the text holds anything else, or several documents.
func (n *Node) Embedded(text string) (*Node, error) {
	if document := n.cachedDocument(); document != nil && text == n.text {
		return document, nil
	}
	document, problem := parseEmbedded(n, text)
	if problem != nil {
		return &Node{parent: n, index: noIndex}, problem
	}
	if document == nil {
		return &Node{parent: n, index: noIndex}, nil
	}
	return document, nil
}

// cachedDocument returns the document inside a string if loading had to parse it, and otherwise nil.
func (n *Node) cachedDocument() *Node {
	if n.extra == nil {
		return nil
	}
	return n.extra.embedded
}

// parseEmbedded returns the redacted document in a text, as a child of the string host.
// It returns nil if the text is not one map or one list.
func parseEmbedded(host *Node, text string) (*Node, *Problem) {
	if host.kind != stringKind || host.depth() >= maxDepth {
		return nil, nil
	}
	// Tying the alias budget to the text's size keeps a file of many small alias bombs linear.
	documents, problem := decodeText([]byte(text), decodeOptions{aliasBudget: len(text)})
	if len(documents) != 1 {
		return nil, problem
	}
	document := documents[0]
	if !document.IsMap() && !document.IsList() {
		return nil, nil
	}
	document.parent = host
	redactDocuments(documents)
	document.repositionIn(host)
	return document, nil
}

// depth returns how deeply a node is nested, as counted against maxDepth.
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

// repositionIn converts the positions of a tree from ones within the string host to ones in the file.
func (n *Node) repositionIn(host *Node) {
	n.start = host.pointInFile(n.start)
	n.end = host.pointInFile(n.end)
	n.keyStart = host.pointInFile(n.keyStart)
	if n.blockIndent() > 0 {
		if host.blockIndent() > 0 {
			n.extra.indent += host.blockIndent()
		} else {
			n.extra.indent = 0
		}
	}
	if document := n.cachedDocument(); document != nil {
		document.repositionIn(host)
	}
	for _, child := range n.children {
		child.repositionIn(host)
	}
}

// pointInFile converts a point within the string n to one in the file. Only a literal block keeps its
// lines. In any other style the point is unknown, so the string's own position will be used.
func (n *Node) pointInFile(inner point) point {
	if n.blockIndent() == 0 || inner.line <= 0 {
		return point{}
	}
	return point{line: inner.line + n.start.line, column: inner.column + n.blockIndent()}
}

// blockIndent returns the indentation of a literal block's lines, and 0 for any other value.
func (n *Node) blockIndent() int32 {
	if n.extra == nil {
		return 0
	}
	return n.extra.indent
}
