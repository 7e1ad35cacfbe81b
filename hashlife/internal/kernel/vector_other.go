//go:build !(amd64 || arm64) || purego

package kernel

func vectorBackend(Kind) *backend { return nil }

func hashLeaves(leaves []Leaf, out []uint32) { hashPortable(leaves, out) }
