package command

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

func versionCommand() command {
	return command{
		name:    "version",
		summary: "print the version and the kernel in use",
		about: `Prints the version and commit of this build, and the stepping kernel that it
uses on this machine. A kernel that failed its self-check is named too.`,
		examples: []string{"life version", "LIFE_KERNEL=portable life version --json"},
		shared:   printsJSON,
		run:      runVersion,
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

func runVersion(c *invocation) error {
	u, err := c.universe()
	if err != nil {
		return err
	}
	stats := u.Stats()
	version, commit := buildVersion()
	v := versionResult{
		Version: version, Commit: orNull(commit), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Kernel: stats.Kernel.String(), FailedKernels: choiceNames(stats.FailedKernels),
	}
	kernel := v.Kernel
	if len(v.FailedKernels) > 0 {
		kernel += fmt.Sprintf(" (%s failed the self-check)", strings.Join(v.FailedKernels, " and "))
	}
	var f fields
	f.add("life", v.Version)
	f.add("commit", cmp.Or(commit, "not recorded in this build"))
	f.add("built with", v.Go+" for "+v.Platform)
	f.add("kernel", kernel)
	return printResult(c, v, f)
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
