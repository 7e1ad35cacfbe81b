package kernel

func vectorBackend(Kind) *backend { return nil }
