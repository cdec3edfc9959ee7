LINTER_VERSION := v2.15.0
LINTER := .tools/$(LINTER_VERSION)/golangci-lint
WASM := GOOS=js GOARCH=wasm

.PHONY: run test test-go test-wasm test-browser lint lint-go lint-wasm lint-web programs bench release

run:
	go run ./cmd/server

test: test-go test-wasm test-browser

test-go: programs
	go test -count=1 -timeout=30m ./...

test-wasm: programs
	$(WASM) go test -exec="$$(go env GOROOT)/lib/wasm/go_js_wasm_exec" ./core/margin

test-browser: node_modules/.package-lock.json
	npx playwright test

lint: lint-go lint-wasm lint-web

lint-go: $(LINTER)
	$(LINTER) run

lint-wasm: $(LINTER)
	$(WASM) $(LINTER) run ./core/... ./wasm/... ./bench/wasm

lint-web: node_modules/.package-lock.json
	npx biome ci --error-on-warnings
	npx tsc

bench:
	bench/run

release:
	cmd/server/release.sh dist

programs:
	@.ci/install-programs

node_modules/.package-lock.json: package-lock.json | programs
	npm ci --no-audit --no-fund

$(LINTER):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
