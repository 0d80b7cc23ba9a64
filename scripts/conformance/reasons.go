package main

import "regexp"

// A difference is a kind of disagreement that is deliberate. Each pattern is empty, or matches that part of the result.
type difference struct{ input, upstream, ours, reason string }

var differences = []difference{
	{ours: `invalid-value`, upstream: `^$`, reason: "the API's type lists the valid values, and no webhook enforces that; the provider would fail or ignore the value"},
	{ours: `is required|requires |must be from|cannot attach|KMS key is in|may have at most`, input: cloudOnly, upstream: `^$`, reason: "only the cloud or the provider rejects it, when it creates the machine"},
	{ours: `is required`, input: `\.(id|name|regex) = ""`, upstream: `^$`, reason: "the webhook checks only that the pointer is set, but an empty string names nothing"},
	{ours: `addressesFromPools must have`, upstream: `^$`, reason: "no webhook checks it, but no address can be claimed from a pool with no name"},
	{ours: `"host" is not allowed for a master`, reason: "the webhook rejects this from 4.22, and the module is older"},
	{upstream: operatorPanics, ours: `the operator crashes`, reason: "the operator's own code panics, as the finding says"},
	{upstream: `set\.value: Required value`, reason: "a missing field is a warning in a standalone file, which may be an excerpt"},
}

// cloudOnly matches the mutations of the fields that no webhook checks in full.
const cloudOnly = `iops|volumeType|diskSizeGB|sizeGiB|deviceName|kmsKey|loadBalancers`

// reasonFor returns why a disagreement is deliberate, or "".
func reasonFor(r result) string {
	for _, d := range differences {
		if matches(d.input, r.input) && matches(d.upstream, r.upstream) && matches(d.ours, r.ours) {
			return d.reason
		}
	}
	return ""
}

func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }
