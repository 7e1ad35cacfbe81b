package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
)

func TestARuleInAZipIsFoundByNameAndNotByPath(t *testing.T) {
	t.Chdir(t.TempDir())
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	err := w.AddFS(fstest.MapFS{
		"a.rle":      {Data: []byte("x = 1, y = 1\no!")},
		"r/Zed.rule": {Data: []byte("@RULE Zed\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n")},
	})
	if err := errors.Join(err, w.Close(), os.WriteFile("one.zip", packed.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	for rule, want := range map[string]string{
		"one.zip/r/Zed.rule":      "one.zip/r/Zed.rule is inside a zip",
		"one.zip/r/Zed.rule:T8,8": "one.zip/r/Zed.rule is inside a zip",
		"Zed":                     "rule         Zed",
	} {
		output, err := exec.Command("life", "info", "one.zip", "--rule", rule).CombinedOutput()
		if !strings.Contains(string(output), want) || (err == nil) != (rule == "Zed") {
			t.Errorf("--rule %s: %v, and no %q in:\n%s", rule, err, want, output)
		}
	}
}
