package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	markdownCode    = regexp.MustCompile("(?ms)^```.*?^```$")
	markdownLink    = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor     = regexp.MustCompile(`[^\pL\pN_ -]`)
)

func TestDocsLinksResolve(t *testing.T) {
	checked := 0
	for _, page := range findPages("*.md", "docs/*.md", "docs/rules/*.md", "fixtures/README.md") {
		for _, link := range markdownLink.FindAllStringSubmatch(readProse(page), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			checked++
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(filepath.Join(repoRoot, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
				continue
			}
			if anchor != "" && !slices.Contains(anchorsOf(target), anchor) {
				t.Errorf("%s links to %s, but %s has no such heading", page, link[1], target)
			}
		}
	}
	if checked == 0 {
		t.Error("found no links")
	}
}

// readProse returns a page without its code blocks.
func readProse(page string) string {
	return markdownCode.ReplaceAllString(readPage(page), "")
}

// anchorsOf lists the anchors that GitHub makes from the headings of a page.
func anchorsOf(page string) []string {
	var anchors []string
	for _, heading := range markdownHeading.FindAllStringSubmatch(readProse(page), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}
