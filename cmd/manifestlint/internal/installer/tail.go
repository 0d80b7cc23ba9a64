package installer

import "bytes"

// tailSize is the least that a tailBuffer keeps. It keeps at most twice as much.
const tailSize = 256 << 10

// A tailBuffer keeps the end of what is written to it.
type tailBuffer struct {
	text        []byte
	isTruncated bool
}

func (t *tailBuffer) Write(data []byte) (int, error) {
	t.text = append(t.text, data...)
	if len(t.text) > 2*tailSize {
		t.text = bytes.Clone(t.text[len(t.text)-tailSize:])
		t.isTruncated = true
	}
	return len(data), nil
}

// String returns what was kept. It drops a line whose start was lost, since half a secret would escape redaction.
func (t *tailBuffer) String() string {
	if !t.isTruncated {
		return string(t.text)
	}
	_, wholeLines, _ := bytes.Cut(t.text, []byte("\n"))
	return string(wholeLines)
}
