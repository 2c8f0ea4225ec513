# Every target sets up what it needs, apart from Go itself.

TFRUN := bin/tfrun
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
GOLANGCI_LINT := 2.12.2
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
DIST ?= dist
DIST_ENV ?= CGO_ENABLED=0
DIST_FLAGS ?= -trimpath

# The binary's hash is part of every cache key, so nothing goes into it that
# changes with each commit.
BUILD := go build -buildvcs=false -ldflags='-s -w'

.PHONY: docs serve check update compare test test-go soak audit lint bench engines providers aws dist clean tfrun

docs: tfrun ## Build the guide into site/public
	$(TFRUN) build

serve: tfrun ## Build, watch and reload the guide
	$(TFRUN) serve

check: tfrun ## Fail if the guide's behaviour has changed
	$(TFRUN) check

update: tfrun ## Accept the present behaviour into the snapshots
	$(TFRUN) update

compare: tfrun ## Check the recorded differences between engines
	$(TFRUN) compare

test: test-go check ## Go tests, then check

# The tests start programs that the go command does not know of, so it must not cache them.
test-go: node_modules
	go test -count=1 -timeout=14m ./...

lint: node_modules .tools/golangci-lint-$(GOLANGCI_LINT) ## golangci-lint, eslint and tsc
	.tools/golangci-lint-$(GOLANGCI_LINT)/bin/golangci-lint run ./...
	npm run --silent lint

tfrun:
	$(BUILD) -o $(TFRUN) ./cmd/tfrun

# Without npm, the tests that need axe-core skip.
node_modules: package-lock.json
	@if command -v npm >/dev/null; then npm ci --no-audit --no-fund --loglevel=error && touch $@; fi

.tools/golangci-lint-$(GOLANGCI_LINT):
	@mkdir -p .tools
	if command -v micromamba >/dev/null; then \
		micromamba create --yes --quiet --no-deps --override-channels --channel conda-forge --prefix $(CURDIR)/$@ golangci-lint==$(GOLANGCI_LINT); \
	else \
		GOBIN=$(CURDIR)/$@/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_LINT); \
	fi

engines: ## Install the engines that some tests compare
	go run ./internal/testenv/install engines

providers: ## Install the released providers that some tests run (needs micromamba)
	go run ./internal/testenv/install providers

soak: ## Check the stability pages 100 times, every second time under CPU load
	go test -count=1 -timeout=0 -v ./internal/suites -run TestStability -runs 100

audit: docs node_modules ## Weigh every page of the guide, and try it with axe-core and at phone width
	go test -count=1 -timeout=30m -v ./site -run TestAudit -site site/public

aws: ## Validate against the aws provider's large schema (needs micromamba)
	go run ./internal/testenv/install aws
	go test -count=1 -v -tags aws -run TestLargeSchema ./internal/suites/own

bench: ## Measure tfrun beside plain Terraform; see docs/performance.md
	go test -count=1 -timeout=30m -run '^$$' -bench . -benchtime 1x ./internal/suites/bench

dist: ## Build an archive for each platform into dist
	@mkdir -p $(DIST)
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=tfrun_$(VERSION)_$${os}_$$arch; \
		work=$$(mktemp -d); mkdir $$work/$$name; cp -R README.md docs $$work/$$name/; \
		$(DIST_ENV) GOOS=$$os GOARCH=$$arch go build -buildvcs=false $(DIST_FLAGS) \
			-ldflags='-s -w -X main.version=$(VERSION)' -o $$work/$$name/ ./cmd/tfrun; \
		tar -czf $(DIST)/$$name.tar.gz -C $$work $$name; rm -r $$work; echo $(DIST)/$$name.tar.gz; \
	done

clean: ## Remove what make has built
	rm -rf bin dist site/public node_modules .tools
