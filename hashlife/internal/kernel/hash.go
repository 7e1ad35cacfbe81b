package kernel

// hashKeys are arbitrary: the fractional parts of the cube roots of the first
// primes.
var hashKeys = Leaf{
	0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
	0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
	0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
	0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
}

// hashMultiplier is 2^64 divided by the golden ratio.
const hashMultiplier = 0x9e3779b97f4a7c15

// Hash sets out[i] to a hash of leaves[i], which is 0 exactly if it is empty.
// The result is the same on every CPU.
func Hash(leaves []Leaf, out []uint32) {
	hashLeaves(leaves, out[:len(leaves)])
}

// hashPortable sums the products of pairs of keyed rows, as UMAC's NH does, and
// folds the sum to 32 bits.
func hashPortable(leaves []Leaf, out []uint32) {
	for i := range leaves {
		leaf := &leaves[i]
		var total uint64
		var cells uint32
		for y := 0; y < len(leaf)-1; y += 2 {
			total += uint64(leaf[y]+hashKeys[y]) * uint64(leaf[y+1]+hashKeys[y+1])
			cells |= leaf[y] | leaf[y+1]
		}
		out[i] = 0
		if cells != 0 {
			out[i] = max(1, uint32((total^total>>32)*hashMultiplier>>32))
		}
	}
}
