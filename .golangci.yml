version: "2"
linters:
  enable: [revive, misspell, unconvert, errorlint]
  exclusions:
    paths: [node_modules]
    rules:
      # cgo exports are C names.
      - { path: ^capi/, linters: [revive], text: "var-naming: don't use underscores" }
formatters:
  enable: [gofmt]
