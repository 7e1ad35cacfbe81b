package command

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/life/life/cmd/life/internal/files"
	"github.com/life/life/cmd/life/internal/frame"
	"github.com/life/life/cmd/life/internal/report"
	"github.com/life/life/cmd/life/internal/units"
)

func versionCommand() frame.Command {
	return frame.Command{
		Name:    "version",
		Summary: "print the version and the kernel in use",
		About: `Prints the version and commit of this build, and the stepping kernel that it
uses on this machine. A kernel that failed its self-check is named too.`,
		Examples: []string{"life version", "LIFE_KERNEL=portable life version --json"},
		Shared:   frame.PrintsJSON,
		Run:      files.With(runVersion),
	}
}

type versionResult struct {
	Version       string   `json:"version"`
	Commit        *string  `json:"commit"`
	Go            string   `json:"go"`
	Platform      string   `json:"platform"`
	Kernel        string   `json:"kernel"`
	FailedKernels []string `json:"failed_kernels"`
}

func runVersion(c *files.Job) error {
	stats := c.Universe.Stats()
	version, commit := buildVersion()
	return c.PrintResult(versionResult{
		Version: version, Commit: report.OrNull(commit), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Kernel: stats.Kernel.String(), FailedKernels: units.Names(stats.FailedKernels),
	})
}

func (v versionResult) Print(page *frame.Page) {
	kernel := v.Kernel
	if len(v.FailedKernels) > 0 {
		kernel += fmt.Sprintf(" (%s failed the self-check)", strings.Join(v.FailedKernels, " and "))
	}
	page.Field("life", v.Version)
	page.Field("commit", *cmp.Or(v.Commit, new("not recorded in this build")))
	page.Field("built with", v.Go+" for "+v.Platform)
	page.Field("kernel", kernel)
}

// buildVersion returns what the go command stamped into the binary.
func buildVersion() (version, commit string) {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "" {
		return "(devel)", ""
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			commit = setting.Value
		}
	}
	return info.Main.Version, commit
}
