//go:build unix && !linux && !race

package store

func adviseHugePages([]byte) {}
