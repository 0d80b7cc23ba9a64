package report

import (
	"strings"
	"testing"
)

func TestNoFormatPassesOnAControlCharacterOrALineBreak(t *testing.T) {
	for _, layout := range []Layout{BySeries, Summary} {
		for _, format := range formats {
			if format.FileName == baselineFormat.FileName {
				continue // its text is YAML, which has escapes of its own
			}
			text := string(format.Render(hostileDocument(layout), Options{}))
			if !strings.Contains(text, "img src=x") {
				t.Errorf("%s%s lost the text", format.Name, format.FileName)
			}
			if strings.ContainsAny(text, "\x1b\u009b\u202e") || strings.Contains(text, "\n/close") {
				t.Errorf("%s%s did not escape the text:\n%q", format.Name, format.FileName, text)
			}
		}
	}
}

func TestOnlyASummaryCanBeMarkdown(t *testing.T) {
	wantText(t, strings.Join(FormatNames(false), " "), "text line github json junit sarif")
	wantText(t, strings.Join(FormatNames(true), " "), "text line github json junit sarif markdown")
	d := &Document{Layout: BySeries}
	if _, err := d.Render("markdown", Options{}); err == nil {
		t.Error("a report by series was rendered as Markdown")
	}
}
