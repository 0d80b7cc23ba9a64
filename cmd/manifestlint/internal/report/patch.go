package report

import (
	"bytes"
	"strings"
)

var patchFormat = Format{FileName: "manifestlint.patch", Render: renderPatch}

// renderPatch returns the document's patch, safe to print. It is empty if nothing changed.
func renderPatch(d *Document, _ Options) []byte {
	var out bytes.Buffer
	for line := range strings.Lines(d.Patch) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		for i, cell := range cells {
			cells[i] = Printable(cell)
		}
		out.WriteString(strings.Join(cells, "\t") + "\n")
	}
	return out.Bytes()
}
