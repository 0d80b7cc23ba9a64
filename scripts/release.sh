#!/usr/bin/env bash
# Builds static binaries, and their checksums. Usage: scripts/release.sh VERSION [DIR]
set -euo pipefail

version=${1:?usage: scripts/release.sh VERSION [DIR]}
if [[ ! $version =~ ^[A-Za-z0-9][A-Za-z0-9.+-]*$ ]]; then
  echo "VERSION may contain only letters, digits, dots, plus signs and dashes, for example v1.2.0" >&2
  exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${2:-$root/dist}"
out=$(cd "${2:-$root/dist}" && pwd)

binaries=()
for target in linux/amd64 linux/arm64 darwin/amd64 darwin/arm64; do
  binary=manifestlint-$version-${target/\//-}
  CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} \
    go -C "$root" build -trimpath -ldflags "-s -w -X main.version=$version" -o "$out/$binary" ./cmd/manifestlint
  binaries+=("$binary")
done

checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256) # macOS
(cd "$out" && "${checksum[@]}" "${binaries[@]}" | tee SHA256SUMS)
