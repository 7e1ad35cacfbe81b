//go:build unix

package frame

import "os"

func enableEscapes(*os.File) bool { return true }
