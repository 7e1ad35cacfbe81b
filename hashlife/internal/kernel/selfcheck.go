package kernel

func agreesWithPortable(b *backend) bool { return b == &portable }
