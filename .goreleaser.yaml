# Release archives: goreleaser release --snapshot --clean
version: 2
project_name: life

before:
  hooks:
    - mkdir -p build
    - sh -c 'go run ./cmd/life man > build/life.1'
    - bash -c '.ci/notices > build/THIRD_PARTY_NOTICES'

builds:
  - main: ./cmd/life
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=true]
    # The tag drops urfave/cli's Markdown converter, which life does not use
    # and which costs time at every start.
    tags: [urfave_cli_no_docs]
    # The go command stamps the version and commit by itself.
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64, linux_arm64, darwin_arm64, windows_amd64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - docs
      - src: build/THIRD_PARTY_NOTICES
        dst: .
        strip_parent: true
      - src: build/life.1
        dst: man
        strip_parent: true
      - src: cmd/life/internal/command/shells/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt
