// Package diff finds what varies among the generations of a series, and what changed between two series.
//
// [TakeSnapshot] copies a generation, and masks what is random by design, such as the infraID. A [Series] keeps each
// distinct variant of each object once. Objects are matched by identity, list items by their content or name, and
// documents inside strings by their content.
//
// One random choice, such as the order of the zones, changes dozens of fields. So a snapshot also has a summary of
// each placement (the control plane's, the bootstrap machine's and the workers'), and marks the fields that are derived
// from it. A placement that varies is reported once, in place of those fields. A real change could hide behind it,
// so a comparison also looks at its details: values such as the number of workers, which stay the same wherever they land.
package diff
