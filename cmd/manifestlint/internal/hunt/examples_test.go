package hunt

import (
	"slices"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/matrix"
)

func TestTheExamplesAreForKnownPlatformsAndSymptoms(t *testing.T) {
	for platform, scopes := range builtInExamples() {
		if platform != AnyPlatform && !slices.Contains(matrix.Platforms(), platform) {
			t.Errorf("there is no platform %q", platform)
		}
		for _, examples := range scopes {
			for path, example := range examples {
				for symptom := range example.Expected {
					if !slices.Contains(Symptoms(), string(symptom)) {
						t.Errorf("%s of %s expects the unknown symptom %q", path, platform, symptom)
					}
				}
			}
		}
	}
}
