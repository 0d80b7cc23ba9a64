package hive

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Kubernetes' syntax for a label's name or value, and for the domain that may come before a name.
var (
	labelWord = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$`)
	})
	labelDomain = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)
	})
)

const labelSyntax = "up to 63 letters, digits, dashes, underscores and dots, with a letter or digit at each end"

func (v validation) checkLabels() {
	for _, label := range v.spec.Key("labels").Children() {
		isTemplate := strings.ContainsAny(label.Name(), "${<")
		v.require(isTemplate || isLabelKey(label.Name()),
			fmt.Sprintf("the label key %q must be %s, and may have a prefix such as \"example.com/\"", label.Name(), labelSyntax), label)
		v.require(label.Text() == "" || labelWord().MatchString(label.Text()),
			fmt.Sprintf("the value of the label %q must be %s", label.Name(), labelSyntax), label)
	}
}

func isLabelKey(key string) bool {
	const longestDomain = 253
	domain, name, hasDomain := strings.Cut(key, "/")
	if !hasDomain {
		return labelWord().MatchString(key)
	}
	return len(domain) <= longestDomain && labelDomain().MatchString(domain) && labelWord().MatchString(name)
}
