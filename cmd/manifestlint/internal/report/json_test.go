package report

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestJSONEscapesWhatATerminalActsOnAndLosesNothing(t *testing.T) {
	want := []string{hostile, "é\U000e0001"}
	text := render(t, &Document{JSON: want}, "json", Options{})
	wantParts(t, text, `<img`, `\u009b`, `é\udb40\udc01`)
	var got []string
	if err := json.Unmarshal([]byte(text), &got); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
