package safefile

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// copyAccess gives f the old file's access control list, if its file system has them.
func copyAccess(f *os.File, oldPath string, _ fs.FileInfo) error {
	old, err := windows.GetNamedSecurityInfo(oldPath, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil || old == nil {
		return nil
	}
	acl, _, err := old.DACL()
	if err != nil || acl == nil {
		return nil
	}
	// A list that is not protected builds on the folder's, which f has already.
	var what windows.SECURITY_INFORMATION = windows.DACL_SECURITY_INFORMATION
	control, _, _ := old.Control()
	protected := control&windows.SE_DACL_PROTECTED != 0
	if protected {
		what |= windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	if err := windows.SetNamedSecurityInfo(f.Name(), windows.SE_FILE_OBJECT, what, nil, nil, acl, nil); protected {
		return err
	}
	return nil
}
