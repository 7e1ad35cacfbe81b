package files

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestGollysFoldersMayHaveAVersion(t *testing.T) {
	for system, folder := range map[string]string{"darwin": "/Applications/golly-5.0-mac/Rules", "windows": "/programs/golly-4.3-win-64bit/Rules"} {
		dirs := gollysRuleDirs(system, "", "/settings", "/programs")
		if !slices.ContainsFunc(dirs, func(dir string) bool { ok, _ := filepath.Match(dir, filepath.FromSlash(folder)); return ok }) {
			t.Errorf("%s is not among %q", folder, dirs)
		}
	}
}
