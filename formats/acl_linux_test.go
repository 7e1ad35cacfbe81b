package formats_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/life/life/formats"
)

func TestReplaceKeepsTheAccessControlList(t *testing.T) {
	const access, inherited = "system.posix_acl_access", "system.posix_acl_default"
	// The owner and user 1234 may read and write, and the group nothing, though the mode reads 0660.
	acl := binary.LittleEndian.AppendUint32(nil, 2)
	for _, entry := range [][3]uint32{{0x01, 6, 1<<32 - 1}, {0x02, 6, 1234}, {0x04, 0, 1<<32 - 1}, {0x10, 6, 1<<32 - 1}, {0x20, 0, 1<<32 - 1}} {
		acl = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(acl, entry[0]|entry[1]<<16), entry[2])
	}
	aclOf := func(path string) []byte {
		list := make([]byte, 256)
		size, _ := unix.Getxattr(path, access, list)
		return list[:max(size, 0)]
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("with", nil, 0o600))
	must(t, os.WriteFile("without", nil, 0o640))
	if err := unix.Setxattr("with", access, acl, 0); err != nil {
		t.Skipf("no access control lists here: %v", err)
	}
	must(t, formats.ReplaceFile(t.Context(), "with", writing("new")))
	if got := aclOf("with"); !bytes.Equal(got, acl) {
		t.Errorf("the list became %x", got)
	}
	must(t, unix.Setxattr(".", inherited, acl, 0))
	must(t, formats.ReplaceFile(t.Context(), "without", writing("new")))
	if got := aclOf("without"); len(got) > 0 {
		t.Errorf("the file took its folder's list, %x", got)
	}
}
