version: "2"
linters:
  enable: [revive, misspell, unconvert, errorlint]
  settings:
    govet:
      settings:
        printf: { funcs: [niso/core/internal/phrase.Sprintf] }
  exclusions:
    paths: [node_modules]
    rules:
      # cgo exports are C names.
      - { path: ^capi/, linters: [revive], text: "var-naming: don't use underscores" }
      # What Windows never reaches is described in the files of the other systems.
      - { path: socket_windows.go, linters: [revive], text: "exported: " }
formatters:
  enable: [gofmt]
