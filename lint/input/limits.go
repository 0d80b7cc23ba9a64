package input

// The limits of docs/input.md on files and archives. Package manifest has those on a file's contents.
const (
	maxFileBytes      = 40 << 20
	maxArchiveEntries = 500_000
	maxArchiveBytes   = 2 << 30
	maxRepackedBytes  = 256 << 20
)
