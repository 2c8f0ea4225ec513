title: My provider's lifecycle
engine: ENGINE

# To trace your own provider, name its Go package or its binary:
# providers:
#   acme: {source: example.com/acme/acme, package: ./}
# env: [ACME_TOKEN]              # the only variables of yours that reach it
# volatile: ["acme_server.*.id"] # values that differ on every run
