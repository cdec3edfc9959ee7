#!/usr/bin/env bash
# Builds an archive of both commands for each platform, and one of the static site, in the
# given folder. PLATFORMS and VERSION override the defaults.
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."

version=${VERSION:-$(git describe --tags --always --dirty)}
platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}
precompiled=cmd/server/precompiled
work=$(mktemp -d)
trap 'rm -rf "$work" "$precompiled"' EXIT

# pack NAME FORMAT
pack() {
  if [ "$2" = zip ]; then
    (cd "$work" && python3 -m zipfile -c "$out/$1.zip" "$1")
  else
    tar -C "$work" -czf "$out/$1.tar.gz" "$1"
  fi
  echo "$out/$1.$2"
}

site=metricmargin-$version-site
go run ./cmd/server --export "$work/$site" >/dev/null
cp LICENSE "$work/$site"
cp "$work/$site"/v-*/build/notices.txt "$work/$site/NOTICES.txt"
pack "$site" zip
rm -rf "$precompiled"
cp -R "$work/$site"/v-*/build "$precompiled"

for platform in $platforms; do
  os=${platform%/*} arch=${platform#*/}
  name=metricmargin-$version-$os-$arch
  mkdir "$work/$name"
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -tags release -trimpath -ldflags='-s -w' \
    -o "$work/$name/" ./cmd/server ./cmd/metricmargin
  cp -R README.md LICENSE docs "$work/$name"
  go run ./internal/cmd/notices "$os" "$arch" >"$work/$name/NOTICES.txt"
  pack "$name" "$([ "$os" = windows ] && echo zip || echo tar.gz)"
done
