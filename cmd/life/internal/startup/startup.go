// Package startup shortens the start of the program, which scripts call thousands of times.
// It imports so little that it is initialised before the packages that it speeds up.
package startup
